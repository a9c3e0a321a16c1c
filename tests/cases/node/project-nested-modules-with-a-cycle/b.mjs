export const b = "top b";
