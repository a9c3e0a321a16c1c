//! Seeded random async programs.

use fastrand::Rng;

pub fn program(seed: u64) -> String {
    let mut generator = Generator { random: Rng::with_seed(seed), labels: 0 };
    (0..4).map(|_| generator.statement(3, false) + "\n").collect()
}

struct Generator {
    random: Rng,
    labels: u32,
}

impl Generator {
    fn log(&mut self, value: &str) -> String {
        self.labels += 1;
        format!("console.log({}, String({value}));", self.labels)
    }

    fn block(&mut self, depth: u32, is_async: bool) -> String {
        (0..self.random.u32(1..3)).map(|_| self.statement(depth, is_async)).collect::<Vec<_>>().join("\n")
    }

    fn statement(&mut self, depth: u32, is_async: bool) -> String {
        let Some(inner) = depth.checked_sub(1) else { return self.log("''") };
        match self.random.u32(..if is_async { 11 } else { 7 }) {
            0 => format!("setTimeout(() => {{ {} }}, {});", self.block(inner, false), self.random.u32(..3) * 20),
            1 => format!("queueMicrotask(function () {{ {} }});", self.block(inner, false)),
            2 => format!("for (let i = 0; i < 2; i++) {{ {} }}", self.block(inner, is_async)),
            3 => format!(
                "try {{ [1].forEach(() => {{ {} throw 1; }}); }} catch (e) {{ {} }}",
                self.block(inner, false),
                self.log("e")
            ),
            4 => format!(
                "for (const v of (function* () {{ try {{ yield 1; yield 2; }} finally {{ {} }} }})()) break;",
                self.block(inner, false)
            ),
            5 | 6 => format!("{}.catch((e) => {{ {} }});", self.promise(inner), self.log("e")),
            7 | 8 => format!(
                "try {{ const v = await {}; {} }} catch (e) {{ {} }}",
                self.promise(inner),
                self.log("v"),
                self.log("e")
            ),
            9 => format!("for await (const v of [1, Promise.resolve(2)]) {{ {} }}", self.block(inner, true)),
            _ => format!(
                "for await (const v of (async function* () {{ {} yield 1; yield* [2]; }})()) {{ {} }}",
                self.block(inner, true),
                self.log("v")
            ),
        }
    }

    fn promise(&mut self, depth: u32) -> String {
        let Some(inner) = depth.checked_sub(1) else {
            return ["Promise.resolve(1)", "Promise.reject(2)", "new Promise((r) => setTimeout(r, 10, 3))"]
                [self.random.usize(..3)]
            .into();
        };
        match self.random.u32(..6) {
            0 => {
                format!("{}.then((v) => {{ {} return {}; }})", self.promise(inner), self.log("v"), self.promise(inner))
            }
            1 => format!("{}.finally(() => {{ {} }})", self.promise(inner), self.block(inner, false)),
            2 => format!(
                "Promise.{}([{}, {}])",
                ["all", "race", "any"][self.random.usize(..3)],
                self.promise(inner),
                self.promise(inner)
            ),
            3 => format!("Promise.resolve({{ then(r) {{ {} r(4); }} }})", self.block(inner, false)),
            _ => format!("(async () => {{ {} return {}; }})()", self.block(depth, true), self.promise(inner)),
        }
    }
}
