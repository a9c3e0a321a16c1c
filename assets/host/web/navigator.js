// https://html.spec.whatwg.org/#the-navigator-object
const host = require("host");
const { IN_BROWSER, defineInterface, refuse } = require("web/idl");

/** Real objects with their members. They pass a feature test, and stop the run when a member is used. */
const SERVICES = {
  bluetooth: { methods: ["getAvailability", "requestDevice"] },
  clipboard: { methods: ["read", "readText", "write", "writeText"] },
  connection: { methods: ["addEventListener"], properties: ["downlink", "effectiveType", "rtt", "saveData"] },
  credentials: { methods: ["create", "get", "preventSilentAccess", "store"] },
  geolocation: { methods: ["clearWatch", "getCurrentPosition", "watchPosition"] },
  gpu: { methods: ["getPreferredCanvasFormat", "requestAdapter"] },
  locks: { methods: ["query", "request"] },
  mediaDevices: {
    methods: ["addEventListener", "enumerateDevices", "getDisplayMedia", "getSupportedConstraints", "getUserMedia"],
  },
  permissions: { methods: ["query"] },
  scheduling: { methods: ["isInputPending"] },
  serviceWorker: {
    methods: ["addEventListener", "getRegistration", "getRegistrations", "register"],
    properties: ["controller", "ready"],
  },
  storage: { methods: ["estimate", "getDirectory", "persist", "persisted"] },
  userActivation: { properties: ["hasBeenActive", "isActive"] },
  userAgentData: { methods: ["getHighEntropyValues", "toJSON"], properties: ["brands", "mobile", "platform"] },
  wakeLock: { methods: ["request"] },
};

/** Likewise, with no need to list their members. */
const RARE_SERVICES = `devicePosture hid ink keyboard login mediaCapabilities mediaSession mimeTypes plugins presentation serial
  storageBuckets usb virtualKeyboard windowControlsOverlay xr`;
const DEVICE_METHODS = `clearAppBadge getBattery getGamepads getInstalledRelatedApps getUserMedia registerProtocolHandler
  requestMIDIAccess requestMediaKeySystemAccess setAppBadge share vibrate`;

class Navigator {
  userAgent = IN_BROWSER ? "Mozilla/5.0 (Loopscope) Chrome/156.0.0.0" : "Node.js/24";
  platform = IN_BROWSER ? "Linux x86_64" : "linux";
  hardwareConcurrency = 4;
  language = host.program.locale;
  languages = Object.freeze([host.program.locale]);
}

defineInterface(Navigator);

for (const name of IN_BROWSER ? Object.keys(SERVICES) : ["locks"]) {
  const { methods = [], properties = [] } = SERVICES[name];
  const service = refusedMethods(`Navigator.${name}`, methods);
  refuse(service, `Navigator.${name}`, properties);
  Object.defineProperty(Navigator.prototype, name, { value: service, configurable: true });
}

/** @returns {Record<string, Function>} Methods that stop the run when they are called. */
function refusedMethods(owner, names) {
  return Object.fromEntries(names.map((name) => [name, () => host.unsupported(`${owner}.${name}`)]));
}

if (IN_BROWSER) {
  for (const name of RARE_SERVICES.split(/\s+/)) {
    Object.defineProperty(Navigator.prototype, name, { value: host.standIn(`Navigator.${name}`), configurable: true });
  }
  Object.assign(Navigator.prototype, {
    ...refusedMethods("Navigator", DEVICE_METHODS.split(/\s+/)),
    appCodeName: "Mozilla",
    appName: "Netscape",
    appVersion: "5.0 (Loopscope) Chrome/156.0.0.0",
    cookieEnabled: true,
    deviceMemory: 8,
    doNotTrack: null,
    javaEnabled: () => false,
    maxTouchPoints: 0,
    onLine: true,
    product: "Gecko",
    vendor: "",
    webdriver: false,
    sendBeacon(url) {
      const network = require("web/network");
      const reply = network.request("POST", `${url}`);
      network.whenArrived({ api: "sendBeacon", detail: reply.shortUrl }, reply, () => {});
      return true;
    },
  });
}

module.exports = { Navigator, navigator: new Navigator() };
