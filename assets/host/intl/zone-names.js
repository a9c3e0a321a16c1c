// Names of well-known time zones, after CLDR 48. Each has its standard name, then its summer one.
const host = require("host");

/** Before this year, several of the zones went by other names. */
const FIRST_YEAR = 1990;

const american = (region, korean, koreanSummer = korean) => ({
  abbreviations: [`${region[0]}ST`, `${region[0]}DT`],
  en: [`${region} Standard Time`, `${region} Daylight Time`],
  ko: [`미 ${korean} 표준시`, `미 ${koreanSummer} 하계 표준시`],
});
const CENTRAL_EUROPE = {
  en: ["Central European Standard Time", "Central European Summer Time"],
  ko: ["중부유럽 표준시", "중부유럽 하계 표준시"],
};

const ZONES = {
  UTC: { en: ["Coordinated Universal Time"], ko: ["협정 세계시"] },
  "America/Chicago": american("Central", "중부"),
  "America/Denver": american("Mountain", "산악", "산지"),
  "America/Los_Angeles": american("Pacific", "태평양"),
  "America/New_York": american("Eastern", "동부"),
  "Asia/Seoul": { en: ["Korean Standard Time"], ko: ["한국 표준시"] },
  "Asia/Shanghai": { en: ["China Standard Time"], ko: ["중국 표준시"] },
  "Asia/Tokyo": { en: ["Japan Standard Time"], ko: ["일본 표준시"] },
  "Australia/Sydney": {
    en: ["Australian Eastern Standard Time", "Australian Eastern Daylight Time"],
    ko: ["호주 동부 표준시", "호주 동부 하계 표준시"],
  },
  "Europe/Berlin": CENTRAL_EUROPE,
  "Europe/London": {
    abbreviations: ["GMT"],
    en: ["Greenwich Mean Time", "British Summer Time"],
    ko: ["그리니치 표준시", "영국 하계 표준시"],
  },
  "Europe/Paris": CENTRAL_EUROPE,
};

/**
 * @param {string} timeZone
 * @param {number} epochMs
 * @param {"short" | "long"} width
 * @param {"en" | "ko"} language
 * @returns {string}
 */
function zoneName(timeZone, epochMs, width, language) {
  const zone = ZONES[timeZone];
  if (timeZone === "UTC") return width === "short" ? "UTC" : zone[language][0];
  const year = new Date(epochMs).getUTCFullYear();
  const offset = host.zoneOffset(timeZone, epochMs);
  const standardOffset = Math.min(...[0, 6].map((month) => host.zoneOffset(timeZone, Date.UTC(year, month))));
  const season = offset > standardOffset ? 1 : 0;
  const longName = year >= FIRST_YEAR ? zone?.[language][season] : undefined;
  if (!longName) return host.unsupported(`The name of the time zone ${timeZone} in ${year}`);
  if (width === "long") return longName;
  return (
    (language === "en" && zone.abbreviations?.[season]) || `GMT${offset < 0 ? "-" : "+"}${Math.abs(offset) / 3600}`
  );
}

exports.zoneName = zoneName;
