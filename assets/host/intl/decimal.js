// Exact decimal rounding. Like ICU, it starts from a number's shortest text, so 1.005 rounds up to 1.01.

/** Whether to step away from zero, given the dropped digits, which are never empty and never end in 0. */
const ROUNDING_MODES = {
  ceil: (dropped, isNegative) => !isNegative,
  floor: (dropped, isNegative) => isNegative,
  expand: () => true,
  trunc: () => false,
  halfCeil: (dropped, isNegative) => (dropped === "5" ? !isNegative : dropped > "5"),
  halfFloor: (dropped, isNegative) => (dropped === "5" ? isNegative : dropped > "5"),
  halfExpand: (dropped) => dropped >= "5",
  halfTrunc: (dropped) => dropped > "5",
  halfEven: (dropped, isNegative, isOdd) => (dropped === "5" ? isOdd : dropped > "5"),
};

const NUMERAL = /^([+-]?)(?=\.?\d)(\d*)\.?(\d*)(?:e([+-]?\d+))?$/i;

/** The value ±0.`digits` × 10 ^ `point`, where `digits` neither starts nor ends with 0. */
class Decimal {
  /**
   * @param {boolean} isNegative
   * @param {string} digits
   * @param {number} point
   */
  constructor(isNegative, digits, point) {
    let start = 0;
    let end = digits.length;
    while (digits[start] === "0") start++;
    while (end > start && digits[end - 1] === "0") end--;
    this.isNegative = isNegative;
    this.digits = digits.slice(start, end);
    this.point = start === end ? 1 : point - start;
  }

  /** @returns {Decimal | null} Null for NaN and the infinities. */
  static from(value) {
    const isExact = typeof value === "bigint" || (typeof value === "string" && NUMERAL.test(value));
    const number = isExact ? value : Number(value);
    const match = NUMERAL.exec(Object.is(number, -0) ? "-0" : `${number}`);
    if (!match) return null;
    const [, sign, whole, fraction, exponent = 0] = match;
    return new Decimal(sign === "-", whole + fraction, whole.length + Number(exponent));
  }

  /** Multiplies by 10 ^ `places`. */
  shift(places) {
    return new Decimal(this.isNegative, this.digits, this.point + places);
  }

  /**
   * @param {number} places How many fraction digits to keep; below 0, it rounds to tens, hundreds and so on.
   * @param {keyof ROUNDING_MODES} mode
   */
  round(places, mode) {
    const keptCount = this.point + places;
    if (this.digits === "" || keptCount >= this.digits.length) return this;
    const kept = BigInt(this.digits.slice(0, Math.max(keptCount, 0)));
    const dropped = keptCount < 0 ? `0${this.digits}` : this.digits.slice(keptCount);
    const rounded = `${ROUNDING_MODES[mode](dropped, this.isNegative, kept % 2n === 1n) ? kept + 1n : kept}`;
    return new Decimal(this.isNegative, rounded, rounded.length - places);
  }

  get whole() {
    return this.point > 0 ? this.digits.slice(0, this.point).padEnd(this.point, "0") : "0";
  }

  get fraction() {
    return this.point > 0 ? this.digits.slice(this.point) : "0".repeat(-this.point) + this.digits;
  }
}

module.exports = { Decimal, ROUNDING_MODES: Object.keys(ROUNDING_MODES) };
