// expect: runs
async function createPost(data) {
  const res = await fetch('https://jsonplaceholder.typicode.com/posts', {
    method: 'POST',
    headers: { 'Content-type': 'application/json; charset=UTF-8' },
    body: JSON.stringify(data),
  })
  if (!res.ok) throw new Error(`HTTP error! status: ${res.status}`)
  console.log(res)
  return res.json()
}

createPost({ title: 'Hello', body: 'My first post', userId: 1 }).then(console.log)
