// expect: runs
// 응답을 기다리지 않으므로 undefined가 출력됩니다.
function getData() {
  var result;
  $.get('https://jsonplaceholder.typicode.com/albums/1', function (response) {
    result = response;
    console.log('응답 도착', result);
  });
  return result;
}

$(document).ready(function () {
  console.log(getData());
  $.ajax({
    type: 'POST',
    url: 'https://jsonplaceholder.typicode.com/todos',
    data: { title: '장보기' },
    success: function (data) { console.log('성공', data); },
    error: function (xhr, status) { console.log('실패', status); },
    complete: function () { console.log('완료'); }
  }).done(function () { console.log('done'); });
});
