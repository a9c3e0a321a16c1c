// expect: lacks express
const express = require("express");
const app = express();

app.get("/slow", (req, res) => setTimeout(() => res.send("done"), 5000));
app.listen(3000);
