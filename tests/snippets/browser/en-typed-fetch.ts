// expect: runs
interface Todo {
  id: number;
  title: string;
  completed: boolean;
}

async function getJson<T>(url: string): Promise<T> {
  const response: Response = await fetch(url);
  return (await response.json()) as T;
}

getJson<Todo>("https://jsonplaceholder.typicode.com/todos/4").then(({ title, completed }: Todo): void => {
  console.log(`${title}: ${completed ? "done" : "open"}`);
});
