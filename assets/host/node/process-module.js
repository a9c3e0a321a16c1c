module.exports = require("node/process").process;
