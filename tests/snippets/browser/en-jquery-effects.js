// expect: lacks jQuery
$(function () {
  console.log("ready!");
  $("#box").fadeOut(400, function () {
    console.log("faded");
  });
});
