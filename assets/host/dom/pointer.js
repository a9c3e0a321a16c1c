// Where the user's last click has left the pointer.

/** @type {number | null} The element under it. */
exports.hovered = null;

/** When the user last clicked or typed. */
exports.lastActionMs = -Infinity;
