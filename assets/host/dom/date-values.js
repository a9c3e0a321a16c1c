// What the date and time fields accept: https://html.spec.whatwg.org/#dates-and-times

const DATE = /^(\d{4,})-(\d\d)-(\d\d)$/;
const TIME = /^([01]\d|2[0-3]):[0-5]\d(:[0-5]\d(\.\d{1,3})?)?$/;

function isDate(text) {
  const [, year, month, day] = DATE.exec(text)?.map(Number) ?? [];
  const date = new Date(Date.UTC(year, month - 1, day));
  return year > 0 && date.getUTCMonth() === month - 1 && date.getUTCDate() === day;
}

/** @type {Record<string, (text: string) => string>} For each type of input, the value that `text` leaves. */
module.exports = {
  date: (text) => (isDate(text) ? text : ""),
  month: (text) => (isDate(`${text}-01`) ? text : ""),
  time: (text) => (TIME.test(text) ? text : ""),
  week: (text) => (/^\d{4,}-W(0[1-9]|[1-4]\d|5[0-3])$/.test(text) ? text : ""),
  "datetime-local"(text) {
    const [, date, time] = /^([^T ]+)[T ](.+)$/.exec(text) ?? [];
    return isDate(date) && TIME.test(time) ? `${date}T${time.replace(/(:\d\d):00(\.0+)?$/, "$1")}` : "";
  },
};
