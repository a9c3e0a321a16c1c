const key = "user";
console.log((({ [key]: { name } }) => name)({ user: { name: "Kim" } }));
(async ({ [key]: user = "nobody" }) => console.log(user))({});
