// Date reads more than ISO text. Each is compared with the same local time, given as numbers.
const day = new Date(2024, 0, 2).getTime();
for (const text of [
  "2024/01/02", "2024.1.2", "2024. 1. 2.", "2024-1-2", "1/2/2024", "January 2, 2024", "2 Jan 2024", "Tue Jan 02 2024",
  "2024-01-02 10:00", "2024-01-02 10:00:05.250", "Jan 2, 2024 3:30 PM", "2024-13-45", "soon",
]) console.log(text, new Date(text) - day, Date.parse(text) - day);
console.log(new Date("January 2, 2024 10:00:00 GMT+0900").toISOString(), new Date(new Date(day).toString()) - day);
