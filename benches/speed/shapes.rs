//! Programs of many shapes, each at any size.

use loopscope::program::{Limits, Program};

pub const FUNCTIONS: &str = "function fLINE(a) { return [a, 'text', LINE]; }\n";

/// `SIZE` stands for the amount of work. A source with `LINE` is repeated that often, with its number there.
pub const SHAPES: &[(&str, u32, &str)] = &[
    ("calls", 80_000, "function f(n) { return n + 1; }\nlet sum = 0;\nfor (let i = 0; i < SIZE; i++) sum = f(sum);"),
    ("chain", 10_000, "let p = Promise.resolve(0);\nfor (let i = 0; i < SIZE; i++) p = p.then((v) => v + 1);"),
    ("timers", 10_000, "for (let i = 0; i < SIZE; i++) setTimeout(() => {}, 1 + i % 5000);"),
    ("awaits", 10_000, "(async () => { for (let i = 0; i < SIZE; i++) await i; })();"),
    ("nodes", 1_000, "for (let i = 0; i < SIZE; i++) document.body.append(document.createElement('p'));"),
    (
        "listeners",
        1_000,
        "const t = new EventTarget();\nfor (let i = 0; i < SIZE; i++) t.addEventListener('x', () => i);\nt.dispatchEvent(new Event('x'));",
    ),
    ("logs", 10_000, "for (let i = 0; i < SIZE; i++) console.log('line', i);"),
    ("pushes", 10_000, "const a = [];\nfor (let i = 0; i < SIZE; i++) a.push(i);"),
    ("source", 1_000, FUNCTIONS),
    ("variables", 1_000, "const vLINE = (a) => [a, 'text', LINE];\n"),
    ("blocks", 150, "if (LINE % 2) { const odd = LINE; } else { try { throw LINE; } catch (even) {} }\n"),
    ("sort", 1_000, "const a = Array.from({ length: SIZE }, () => Math.random());\na.sort((x, y) => x - y);"),
    ("dictionary", 10_000, "const seen = {};\nfor (let i = 0; i < SIZE; i++) seen['k' + i % 500] = i;"),
    (
        "generator",
        10_000,
        "function* count() { for (let i = 0; i < SIZE; i++) yield { i }; }\nfor (const { i } of count());",
    ),
    ("text", 10_000, "let s = '';\nfor (let i = 0; i < SIZE; i++) s += i % 10;"),
    (
        "all",
        1_000,
        "Promise.all(Array.from({ length: SIZE }, async (_, i) => (await null, i))).then((all) => all.length);",
    ),
    ("replace", 3_000, r"for (let i = 0; i < SIZE; i++) ('id-' + i).replace(/\d/g, (d) => d + d).split('-');"),
    ("fetches", 300, "for (let i = 0; i < SIZE; i++) fetch('/item/' + i).then((reply) => reply.json());"),
    ("queue", 3_000, "const q = [];\nfor (let i = 0; i < SIZE; i++) q.push(i);\nwhile (q.length) q.shift();"),
    ("keys", 3_000, "const o = {};\nfor (let i = 0; i < SIZE; i++) { o['k' + i] = i; delete o['k' + (i - 50)]; }"),
    ("map", 3_000, "const m = new Map();\nfor (let i = 0; i < SIZE; i++) { m.set(i, i); m.delete(i - 200); }"),
    ("errors", 3_000, "for (let i = 0; i < SIZE; i++) try { throw new Error('no ' + i); } catch (e) { e.message; }"),
    (
        "list",
        1_000,
        "document.body.innerHTML = '<p></p>'.repeat(SIZE);\nconst { children } = document.body;\n\
         for (let i = 0; i < children.length; i++) children[i].classList.toggle('done', i % 2 === 0);",
    ),
    (
        "animation",
        200,
        "const { style } = document.body;\nlet x = 0;\n\
         (function move() { style.left = x + 'px'; style.color = 'red'; if (++x < SIZE) requestAnimationFrame(move); })();",
    ),
    (
        "messages",
        1_000,
        "const worker = new Worker('data:,onmessage = ({ data }) => postMessage(data + 1)');\n\
         worker.onmessage = ({ data }) => data < SIZE && worker.postMessage(data);\nworker.postMessage(0);",
    ),
    (
        "chunks",
        1_000,
        "const { Readable, Writable } = require('stream');\n\
         Readable.from(Array(SIZE).fill('chunk')).pipe(new Writable({ write: (chunk, _, done) => setImmediate(done) }));",
    ),
    (
        "served",
        100,
        "const http = require('http'), server = http.createServer((request, reply) => reply.end('ok')).listen(80);\n\
         (function ask(left) { http.get('http://localhost/', (reply) => reply.resume().on('end', () => left ? ask(left - 1) : server.close())); })(SIZE);",
    ),
    ("locale", 1_000, "for (let i = 0; i < SIZE; i++) (i * 1234.5).toLocaleString();"),
];

pub fn sized(source: &str, size: u32) -> Program {
    let lines = || (0..size).map(|line| source.replace("LINE", &line.to_string())).collect();
    in_full(&if source.contains("LINE") { lines() } else { source.replace("SIZE", &size.to_string()) })
}

/// With every step recorded, and none folded.
pub fn in_full(source: &str) -> Program {
    let program = Program::new("main.js", source);
    Program { limits: Limits { detail: u32::MAX, ..program.limits }, ..program }
}
