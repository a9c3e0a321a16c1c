export const step = 1000;
