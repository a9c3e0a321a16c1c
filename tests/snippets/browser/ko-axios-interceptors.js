// expect: runs
const api = axios.create({ baseURL: "https://jsonplaceholder.typicode.com", timeout: 1000 });

api.interceptors.request.use((config) => {
  config.headers.Authorization = `Bearer ${localStorage.getItem("token")}`;
  console.log("요청 직전:", config.url);
  return config;
});

async function 사용자조회(id) {
  try {
    const { data } = await api.get(`/users/${id}`);
    console.log("이름:", data.name);
  } catch (error) {
    if (axios.isAxiosError(error)) console.log("상태 코드:", error.response.status);
  }
}

사용자조회(1);
사용자조회(999);
console.log("동기 코드 끝");
