// Which values the everyday CSS properties accept. Any other property accepts everything.
const { words } = require("dom/interfaces");

const oneOf = (text) => {
  const keywords = new Set(words(text));
  return (part) => keywords.has(part);
};
const either =
  (...tests) =>
  (part) =>
    tests.some((test) => test(part));
const upTo = (most, test) => (parts) => parts.length <= most && parts.every(test);

// An animation comes through here on every frame, and the engine compiles a literal each time it is reached.
const MATH = /^(calc(-size)?|min|max|clamp|round|mod|rem|abs|anchor(-size)?)\(.+\)$/;
const HEX_COLOR = /^#([\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})$/;
const RGB_OR_HSL = /^(rgb|hsl)a?\(([^()]*)\)$/;
const RELATIVE_COLOR = /\b(from|none)\b/;
const CALL = /^(\w+)\((.*)\)$/s;
const OPENING = /[([]/;
const CLOSING = /[)\]]/;
const TOUCHING_CALLS = /\)(?=[a-z])/gi;
const SPACES = /\s+/g;

const LEADING_NUMBER = /^[+-]?(\d*\.\d+|\d+)(e[+-]?\d+)?/;
const isMath = (part) => MATH.test(part);
/** A number with one of `units`. Zero needs none. */
const measure = (units) => (part) =>
  isMath(part) || (LEADING_NUMBER.test(part) && (Number(part) === 0 || units.test(part.replace(LEADING_NUMBER, ""))));

const isGlobalKeyword = oneOf("inherit initial revert revert-layer unset");
const isNumber = measure(/^$/);
const isFactor = measure(/^%?$/);
const isAngle = measure(/^(deg|g?rad|turn)$/);
const isLength = measure(/^(%|p[xtc]|[cm]m|q|in|r?(em|ex|ch|lh|cap|ic)|([sld]?v|cq)(w|h|i|b|min|max))$/);
const isSize = (part) => isLength(part) && !(Number.parseFloat(part) < 0);
const isAuto = oneOf("auto");
const isFitted = oneOf("fit-content max-content min-content stretch -webkit-fill-available");
const isLineWidth = either((part) => isSize(part) && !part.endsWith("%"), oneOf("thin medium thick"));
const isLineStyle = oneOf("none hidden dotted dashed solid double groove ridge inset outset");

const isColorName = oneOf(`
  aliceblue antiquewhite aqua aquamarine azure beige bisque black blanchedalmond blue blueviolet brown burlywood
  cadetblue chartreuse chocolate coral cornflowerblue cornsilk crimson cyan darkblue darkcyan darkgoldenrod darkgray
  darkgreen darkgrey darkkhaki darkmagenta darkolivegreen darkorange darkorchid darkred darksalmon darkseagreen
  darkslateblue darkslategray darkslategrey darkturquoise darkviolet deeppink deepskyblue dimgray dimgrey dodgerblue
  firebrick floralwhite forestgreen fuchsia gainsboro ghostwhite gold goldenrod gray green greenyellow grey honeydew
  hotpink indianred indigo ivory khaki lavender lavenderblush lawngreen lemonchiffon lightblue lightcoral lightcyan
  lightgoldenrodyellow lightgray lightgreen lightgrey lightpink lightsalmon lightseagreen lightskyblue lightslategray
  lightslategrey lightsteelblue lightyellow lime limegreen linen magenta maroon mediumaquamarine mediumblue
  mediumorchid mediumpurple mediumseagreen mediumslateblue mediumspringgreen mediumturquoise mediumvioletred
  midnightblue mintcream mistyrose moccasin navajowhite navy oldlace olive olivedrab orange orangered orchid
  palegoldenrod palegreen paleturquoise palevioletred papayawhip peachpuff peru pink plum powderblue purple
  rebeccapurple red rosybrown royalblue saddlebrown salmon sandybrown seagreen seashell sienna silver skyblue
  slateblue slategray slategrey snow springgreen steelblue tan teal thistle tomato turquoise violet wheat white
  whitesmoke yellow yellowgreen transparent currentcolor accentcolor accentcolortext activetext buttonborder
  buttonface buttontext canvas canvastext field fieldtext graytext highlight highlighttext linktext mark marktext
  selecteditem selecteditemtext visitedtext`);

/** @param {string} part In lower case. */
function isColor(part) {
  if (isColorName(part) || HEX_COLOR.test(part)) return true;
  const [, space, inside] = RGB_OR_HSL.exec(part) ?? [];
  if (!space) return /^(rgba?|hsla?|hwb|(ok)?l(ab|ch)|color(-mix)?|light-dark)\(.+\)$/.test(part);
  if (RELATIVE_COLOR.test(inside)) return true;
  const hasCommas = inside.includes(",");
  const channels = hasCommas ? inside.split(",").map((each) => each.trim()) : words(inside.replace("/", " "));
  const isChannel = (channel, i) => {
    if (space === "rgb" || i === 3) return isFactor(channel);
    return i === 0 ? isNumber(channel) || isAngle(channel) : isFactor(channel) && (!hasCommas || channel.endsWith("%"));
  };
  return (channels.length === 3 || channels.length === 4) && channels.every(isChannel);
}

/** Each function's name, the fewest and the most arguments, and what they are. */
const TRANSFORMS = [
  [/^translate$/, 1, 2, isLength],
  [/^(translate[xyz]|perspective)$/, 1, 1, isLength],
  [/^translate3d$/, 3, 3, isLength],
  [/^scale$/, 1, 2, isFactor],
  [/^scale[xyz]$/, 1, 1, isFactor],
  [/^scale3d$/, 3, 3, isFactor],
  [/^(rotate[xyz]?|skew[xy])$/, 1, 1, isAngle],
  [/^skew$/, 1, 2, isAngle],
  [/^rotate3d$/, 4, 4, either(isNumber, isAngle)],
  [/^matrix$/, 6, 6, isNumber],
  [/^matrix3d$/, 16, 16, isNumber],
];

function isTransform(part) {
  const [, name = "", inside] = CALL.exec(part) ?? [];
  const [, fewest, most, test] = TRANSFORMS.find(([pattern]) => pattern.test(name)) ?? [];
  if (!test) return false;
  const values = splitOutside(inside, ",");
  return values.length >= fewest && values.length <= most && values.every(test);
}

const isDisplay = oneOf(`
  block contents flex flow flow-root grid inline inline-block inline-flex inline-grid inline-table list-item math none
  ruby ruby-text table table-caption table-cell table-column table-column-group table-footer-group table-header-group
  table-row table-row-group -webkit-box -webkit-flex -webkit-inline-box -webkit-inline-flex`);
const isDisplayWord = oneOf("block flex flow flow-root grid inline list-item math ruby table");
const isFontSize = oneOf("xx-small x-small small medium large x-large xx-large xxx-large smaller larger math");
const isBackgroundWord = oneOf(`
  auto border-box bottom center contain content-box cover fixed left local no-repeat none padding-box repeat repeat-x
  repeat-y right round scroll space text top`);
const isImage = (part) => /^[\w-]*(gradient|image-set|url)\(/.test(part);
const isBackgroundPart = either(isColor, isLength, isBackgroundWord, isImage, (part) => /^[^(]*[,/]/.test(part));
const isWeight = (part) => isMath(part) || (isNumber(part) && Number(part) >= 1 && Number(part) <= 1000);

/** @type {[RegExp, (parts: string[]) => boolean][]} */
const GRAMMARS = [
  [/^(top|right|bottom|left|margin-(top|right|bottom|left))$/, upTo(1, either(isLength, isAuto))],
  [/^(min-)?(width|height)$/, upTo(1, either(isSize, isAuto, isFitted))],
  [/^max-(width|height)$/, upTo(1, either(isSize, oneOf("none"), isFitted))],
  [/^(margin|inset)$/, upTo(4, either(isLength, isAuto))],
  [/^padding$/, upTo(4, isSize)],
  [/^padding-(top|right|bottom|left)$/, upTo(1, isSize)],
  [/^(row-|column-)?gap$/, upTo(2, either(isSize, oneOf("normal")))],
  [/^font-size$/, upTo(1, either(isSize, isFontSize))],
  [/^font-weight$/, upTo(1, either(isWeight, oneOf("normal bold bolder lighter")))],
  [/^line-height$/, upTo(1, either(isSize, isNumber, oneOf("normal")))],
  [/^(letter|word)-spacing$/, upTo(1, either(isLength, oneOf("normal")))],
  [/^((background|outline|text-decoration|border-(top|right|bottom|left))-)?color$/, upTo(1, isColor)],
  [/^border-color$/, upTo(4, isColor)],
  [/^border(-\w+)?-width$/, upTo(4, isLineWidth)],
  [/^border(-\w+)?-style$/, upTo(4, isLineStyle)],
  [
    /^border(-\w+)*-radius$/,
    upTo(
      9,
      either(isSize, (part) => part.includes("/")),
    ),
  ],
  [/^border(-(top|right|bottom|left))?$/, upTo(3, either(isLineWidth, isLineStyle, isColor))],
  [/^background$/, upTo(Infinity, (part) => isBackgroundPart(part.replace(/,$/, "")) || part === ",")],
  [/^display$/, either(upTo(1, isDisplay), upTo(3, isDisplayWord))],
  [/^visibility$/, upTo(1, oneOf("visible hidden collapse"))],
  [/^position$/, upTo(1, oneOf("static relative absolute fixed sticky"))],
  [/^float$/, upTo(1, oneOf("none left right inline-start inline-end"))],
  [/^overflow(-[xy])?$/, upTo(2, oneOf("visible hidden clip scroll auto overlay"))],
  [/^text-align$/, upTo(1, oneOf("start end left right center justify -webkit-center -webkit-left -webkit-right"))],
  [/^text-transform$/, upTo(1, oneOf("none capitalize uppercase lowercase math-auto"))],
  [/^opacity$/, upTo(1, isFactor)],
  [
    /^z-index$/,
    upTo(
      1,
      either(isAuto, isMath, (part) => /^[+-]?\d+$/.test(part)),
    ),
  ],
  [/^flex$/, upTo(3, either(isNumber, isSize, isFitted, oneOf("auto content none")))],
  [/^transform$/, either(upTo(1, oneOf("none")), upTo(Infinity, isTransform))],
];

const grammarsByName = new Map();

/** @returns {((parts: string[]) => boolean) | undefined} */
function grammarOf(name) {
  if (!grammarsByName.has(name)) grammarsByName.set(name, GRAMMARS.find(([pattern]) => pattern.test(name))?.[1]);
  return grammarsByName.get(name);
}

/** @param {string} value In lower case, with its brackets closed. */
function accepts(name, value) {
  return isGlobalKeyword(value) || (grammarOf(name)?.(partsOf(value)) ?? true);
}

/** Splits at each `separator` that is outside brackets. */
function splitOutside(text, separator) {
  if (!text.includes(separator)) return [text.trim()];
  if (!OPENING.test(text)) return text.split(separator).map((piece) => piece.trim());
  const pieces = [];
  let depth = 0;
  for (const piece of text.split(separator)) {
    pieces.push(depth > 0 ? pieces.pop() + separator + piece : piece);
    depth += piece.split(OPENING).length - piece.split(CLOSING).length;
  }
  return pieces.map((piece) => piece.trim());
}

/** @returns {string[]} A value's words, with each function as one. */
function partsOf(value) {
  return splitOutside(value.replace(TOUCHING_CALLS, ") ").replace(SPACES, " "), " ");
}

module.exports = {
  LEADING_NUMBER,
  accepts,
  grammarOf,
  isColor,
  isGlobalKeyword,
  isLineStyle,
  isLineWidth,
  isNumber,
  partsOf,
  splitOutside,
};
