//! Pairs of a part of Boa's message and V8's whole message.
//!
//! | Field | Stands for |
//! |---|---|
//! | `{callee}` | The function being called, as it was written |
//! | `{this}`, `{0}`, `{1}` | A built-in's receiver and arguments |
//! | `{typed 0}`, `{typed 1}` | An argument with its type |
//! | `{iterable}` | `{typed 0}`, for built-ins that iterate over it |
//! | `{item}` | The first argument's first item that is no object |
//! | `{flags}` | `{1}`, if there is one |
//! | `{suspect}` | The value that the code last noted |
//! | `{private}`, `{nested}`, `{deleted}` | The property that the statement reads with `#`, takes apart or deletes |
//! | `{quoted}`, `{last}` | What Boa's message has between backticks; its last word |

const NOT_ITERABLE: &str = "{iterable} is not iterable (cannot read property Symbol(Symbol.iterator))";
const NOT_A_FUNCTION: &str = "{typed 0} is not a function";

#[rustfmt::skip]
const WORDINGS: &[(&str, &str)] = &[
    // Calls and classes
    ("not a callable function", "{callee} is not a function"),
    ("not a callable function", "(intermediate value) is not a function"),
    ("not a constructor", "{callee} is not a constructor"),
    ("class constructor cannot be invoked without 'new'", "Class constructor {callee} cannot be invoked without 'new'"),
    ("constructor without new", "Constructor {callee} requires 'new'"),
    ("superclass must be a constructor", "Class extends value {suspect} is not a constructor or null"),
    ("Private element does not exist", "Cannot read private member #{private} from an object whose class did not declare it"),
    ("cannot reinitialize `this` binding", "Super constructor may only be called once"),
    ("derived constructor can only return", "Derived constructors may only return object or undefined"),
    ("cannot create list from a primitive", "CreateListFromArrayLike called on non-object"),
    ("cannot bind `this` without", "Bind must be called on a function"),
    ("called on incompatible receiver", "Method {quoted} called on incompatible receiver {this}"),
    ("Promise.prototype.then: this is not a promise", "Method Promise.prototype.then called on incompatible receiver {this}"),
    ("'this' is not a Date", "this is not a Date object."),
    // Operators and conversions
    ("cannot mutate an immutable binding", "Assignment to constant variable."),
    ("right-hand side of 'instanceof' should be an object", "Right-hand side of 'instanceof' is not an object"),
    ("right-hand side of 'instanceof' is not callable", "Right-hand side of 'instanceof' is not callable"),
    ("cannot convert 'null' or 'undefined' to object", NOT_ITERABLE),
    ("cannot convert 'null' or 'undefined' to object", "Cannot convert undefined or null to object"),
    ("cannot convert object to primitive value", "Cannot convert object to primitive value"),
    ("`[Symbol.toPrimitive]` cannot return an object", "Cannot convert object to primitive value"),
    ("can't convert symbol to string", "Cannot convert a Symbol value to a string"),
    ("argument must not be a symbol", "Cannot convert a Symbol value to a number"),
    ("Cannot destructure 'undefined' value", "Cannot destructure 'undefined' as it is undefined."),
    ("Cannot destructure 'null' value", "Cannot read properties of null (reading '{nested}')"),
    ("Cannot destructure 'null' value", "Cannot destructure 'object null' as it is null."),
    // Numbers and strings
    ("cannot mix BigInt", "Cannot mix BigInt and other types, use explicit conversions"),
    ("argument must not be a bigint", "Cannot convert a BigInt value to a number"),
    ("BigInt division by zero", "Division by zero"),
    ("cannot convert undefined to a BigInt", "Cannot convert undefined to a BigInt"),
    ("cannot convert null to a BigInt", "Cannot convert null to a BigInt"),
    (" to a BigInt", "The number {0} cannot be converted to a BigInt because it is not an integer"),
    ("to bigint primitive", "Cannot convert {0} to a BigInt"),
    ("cannot serialize bigint to JSON", "Do not know how to serialize a BigInt"),
    ("precision must be an integer at least 1", "toPrecision() argument must be between 1 and 100"),
    ("radix must be an integer at least 2", "toString() radix argument must be between 2 and 36"),
    ("String.prototype.repeat: count must be", "Invalid count value: {0}"),
    ("outside of Unicode range", "Invalid code point {quoted}"),
    ("invalid escape character found", "URI malformed"),
    ("invalid hexadecimal digit found", "URI malformed"),
    ("trying to encode an invalid string", "URI malformed"),
    ("matcher: Unbalanced parenthesis", "Invalid regular expression: /{0}/{flags}: Unterminated group"),
    ("matcher: Unbalanced bracket", "Invalid regular expression: /{0}/{flags}: Unterminated character class"),
    ("matcher: Invalid atom character", "Invalid regular expression: /{0}/{flags}: Nothing to repeat"),
    ("matcher: Incomplete escape", "Invalid regular expression: /{0}/{flags}: \\ at end of pattern"),
    ("abrupt end", "Unexpected end of input"),
    ("invalid regular expression flag", "Invalid flags supplied to RegExp constructor '{1}'"),
    // Arrays and collections
    ("invalid array length", "Invalid array length"),
    ("bad length for array", "Invalid array length"),
    ("called on an empty array", "Reduce of empty array with no initial value"),
    ("invalid integer index for TypedArray operation", "Invalid index : {0}"),
    ("The comparison function must be", "The comparison function must be either a function or undefined: {0}"),
    ("value with type `undefined` is not callable", "undefined is not a function"),
    ("is not callable", NOT_A_FUNCTION),
    ("invalid callback function", NOT_A_FUNCTION),
    ("`callback` must be callable", NOT_A_FUNCTION),
    ("called with non-callable callback function", NOT_A_FUNCTION),
    ("callback must be a callable object", "{typed 1} is not a function"),
    ("cannot get key and value from primitive item", "Iterator value {item} is not an entry object"),
    ("WeakMap.set: expected target", "Invalid value used as weak map key"),
    ("WeakSet.add: expected target", "Invalid value used in weak set"),
    ("WeakRef: expected target", "WeakRef: invalid target"),
    // Iteration and promises
    ("` is not iterable", "{typed 0} is not iterable (cannot read property Symbol(Symbol.iterator))"),
    ("` is not iterable", "{quoted} is not iterable (cannot read property Symbol(Symbol.iterator))"),
    ("returned iterator is not an object", "Result of the Symbol.iterator method is not an object"),
    ("Generator should not be executing", "Generator is already running"),
    ("SameValue(resolution, promise) is true", "Chaining cycle detected for promise #<Promise>"),
    ("no promise in Promise.any was fulfilled", "All promises were rejected"),
    ("Promise.resolve() called on a non-object", "PromiseResolve called on non-object"),
    // Objects
    ("Object.create: expected 'proto'", "Object prototype may only be an Object or null: {0}"),
    ("Object.setPrototypeOf: expected 'proto'", "Object prototype may only be an Object or null: {1}"),
    ("Object.defineProperty: expected 'this'", "Object.defineProperty called on non-object"),
    ("Invalid property descriptor.Cannot", "Invalid property descriptor. Cannot both specify accessors and a value or writable attribute, #<Object>"),
    ("cannot redefine property: ", "Cannot redefine property: {last}"),
    ("cannot delete non-configurable property: ", "Cannot delete property '{last}' of {this}"),
    ("Cannot delete property", "Cannot delete property '{deleted}' of {suspect}"),
    ("target must be an object", "{callee} called on non-object"),
    ("Proxy constructor called with non-object", "Cannot create proxy with a non-object as target or handler"),
];

/// V8's wordings for one of Boa's messages, the most exact first.
pub fn wordings(message: &str) -> impl Iterator<Item = &'static str> {
    WORDINGS.iter().filter(move |(boa, _)| message.contains(boa)).map(|(_, v8)| *v8)
}
