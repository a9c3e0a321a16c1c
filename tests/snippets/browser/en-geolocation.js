// expect: lacks geolocation
const getPosition = () =>
  new Promise((resolve, reject) => navigator.geolocation.getCurrentPosition(resolve, reject));

getPosition()
  .then((pos) => console.log(pos.coords.latitude))
  .catch((err) => console.error(err));
