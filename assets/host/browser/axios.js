// Tutorials load axios from a script tag, which makes it a global.
exports.axios = require("web/axios");
