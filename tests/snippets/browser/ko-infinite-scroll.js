const observer = new IntersectionObserver((entries) => {
  if (entries[0].isIntersecting) console.log("다음 페이지를 불러옵니다");
});
observer.observe(document.body);
