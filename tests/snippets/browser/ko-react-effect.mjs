// expect: lacks react
import { useEffect, useState } from "react";

export function useUsers() {
  const [users, setUsers] = useState([]);
  useEffect(() => {
    fetch("/api/users").then((res) => res.json()).then(setUsers);
  }, []);
  return users;
}
