(function (first) { first = 5; console.log(arguments); })(1, 2);
