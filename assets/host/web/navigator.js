// https://html.spec.whatwg.org/#the-navigator-object
const host = require("host");
const { IN_BROWSER, defineInterface } = require("web/idl");

const MISSING_IN_BROWSER = [
  "bluetooth",
  "clipboard",
  "connection",
  "credentials",
  "geolocation",
  "getBattery",
  "getGamepads",
  "gpu",
  "mediaDevices",
  "permissions",
  "scheduling",
  "serviceWorker",
  "share",
  "storage",
  "userActivation",
  "userAgentData",
  "vibrate",
  "wakeLock",
];

class Navigator {
  userAgent = IN_BROWSER ? "Mozilla/5.0 (Loopscope) Chrome/156.0.0.0" : "Node.js/24";
  platform = IN_BROWSER ? "Linux x86_64" : "linux";
  hardwareConcurrency = 4;
  language = host.program.locale;
  languages = Object.freeze([host.program.locale]);
}

defineInterface(Navigator, ["locks", ...(IN_BROWSER ? MISSING_IN_BROWSER : [])]);

if (IN_BROWSER) {
  Object.assign(Navigator.prototype, {
    appName: "Netscape",
    cookieEnabled: true,
    maxTouchPoints: 0,
    onLine: true,
    vendor: "",
    sendBeacon(url) {
      const network = require("web/network");
      const reply = network.request("POST", `${url}`);
      network.whenArrived({ api: "sendBeacon", detail: reply.shortUrl }, reply, () => {});
      return true;
    },
  });
}

exports.navigator = new Navigator();
