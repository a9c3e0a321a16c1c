//! Cranelift's code for a kernel's routines and statements.
//!
//! A routine takes the memory, the fuel, the depth of calls and its parameters, and returns the fuel and its result.

use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{F64, I64};
use cranelift_codegen::ir::{self, AbiParam, Block, InstBuilder, MemFlagsData, Signature, Value};
use cranelift_codegen::isa::CallConv;
use cranelift_frontend::{FunctionBuilder, FunctionBuilderContext, Variable};
use cranelift_jit::JITModule;
use cranelift_module::{FuncId, Module};

use super::kernel::{Kernel, Loop, Scalar, Step, Term, Var};
use super::machine::{self, FUEL_PS, HALTED, Memory, Rare, Status};
use super::types::{Type, Types};
use crate::simulator::compat::MAX_DEPTH;

/// Booleans and whole numbers are integers; all else is a float.
#[derive(Clone, Copy)]
pub struct Typed(pub Value, pub Type);

pub fn machine_type(held: Type) -> ir::Type {
    if held == Type::Float { F64 } else { I64 }
}

/// Returns the function for the first routine.
pub fn kernel(kernel: &Kernel, types: &Types, module: &mut JITModule) -> Option<FuncId> {
    let signature = |index: usize| {
        let mut signature = if index == 0 { module.make_signature() } else { Signature::new(CallConv::Tail) };
        let own = kernel.routines[index].parameters.iter().map(|variable| machine_type(types.variables[*variable]));
        let (fixed, results) =
            if index == 0 { (1, vec![I64]) } else { (3, vec![I64, machine_type(types.results[index])]) };
        signature.params.extend(std::iter::repeat_n(I64, fixed).chain(own).map(AbiParam::new));
        signature.returns.extend(results.into_iter().map(AbiParam::new));
        signature
    };
    let signatures: Vec<Signature> = (0..kernel.routines.len()).map(signature).collect();
    let ids: Vec<FuncId> =
        signatures.iter().map(|it| module.declare_anonymous_function(it).ok()).collect::<Option<_>>()?;
    let relay = relay(module)?;
    for (routine, signature) in signatures.into_iter().enumerate() {
        let (mut context, mut scratch) = (module.make_context(), FunctionBuilderContext::new());
        context.func.signature = signature;
        let mut code = FunctionBuilder::new(&mut context.func, &mut scratch);
        let (start, halt) = (code.create_block(), code.create_block());
        code.append_block_params_for_function_params(start);
        code.switch_to_block(start);
        let given = code.block_params(start).to_vec();
        let variables = types.variables.iter().map(|held| code.declare_var(machine_type(*held))).collect();
        let fuel = code.declare_var(I64);
        let cells = code.ins().load(I64, MemFlagsData::trusted(), given[0], offset_of!(Memory, cells) as i32);
        let depth = if routine == 0 { code.ins().iconst(I64, 0) } else { given[2] };
        let (memory, loops) = (given[0], Vec::new());
        let mut emitter = Emitter {
            code,
            module,
            kernel,
            types,
            ids: &ids,
            relay,
            routine,
            variables,
            memory,
            cells,
            fuel,
            depth,
            halt,
            loops,
        };
        emitter.routine(&given)?;
        emitter.code.seal_all_blocks();
        let target = emitter.module.target_config();
        emitter.code.finalize(target);
        module.define_function(ids[routine], &mut context).ok()?;
    }
    Some(ids[0])
}

/// `(memory, function)`: calls a rare function, and keeps every register as it was.
fn relay(module: &mut JITModule) -> Option<FuncId> {
    let (mut context, mut scratch, mut called) =
        (module.make_context(), FunctionBuilderContext::new(), module.make_signature());
    context.func.signature = Signature { params: vec![AbiParam::new(I64); 2], ..Signature::new(CallConv::PreserveAll) };
    called.params.push(AbiParam::new(I64));
    let id = module.declare_anonymous_function(&context.func.signature).ok()?;
    let mut code = FunctionBuilder::new(&mut context.func, &mut scratch);
    let (start, called) = (code.create_block(), code.import_signature(called));
    code.append_block_params_for_function_params(start);
    code.switch_to_block(start);
    let [memory, function] = *code.block_params(start) else { return None };
    code.ins().call_indirect(called, function, &[memory]);
    code.ins().return_(&[]);
    code.seal_all_blocks();
    code.finalize(module.target_config());
    module.define_function(id, &mut context).ok().map(|()| id)
}

pub struct Emitter<'e> {
    pub code: FunctionBuilder<'e>,
    pub types: &'e Types,
    pub memory: Value,
    module: &'e mut JITModule,
    kernel: &'e Kernel,
    ids: &'e [FuncId],
    relay: FuncId,
    routine: usize,
    variables: Vec<Variable>,
    cells: Value,
    fuel: Variable,
    depth: Value,
    halt: Block,
    /// Where `continue` and `break` lead.
    loops: Vec<(Block, Block)>,
}

impl Emitter<'_> {
    fn routine(&mut self, given: &[Value]) -> Option<()> {
        let routine = &self.kernel.routines[self.routine];
        if self.routine == 0 {
            let fuel = self.code.ins().iconst(I64, FUEL_PS);
            self.code.def_var(self.fuel, fuel);
            for (cell, variable) in self.kernel.inputs.iter().enumerate() {
                let held = self.held(*variable)?;
                let value =
                    self.code.ins().load(machine_type(held), MemFlagsData::trusted(), self.cells, cell as i32 * 8);
                self.code.def_var(self.variables[*variable], value);
            }
        } else {
            self.code.def_var(self.fuel, given[1]);
            routine
                .parameters
                .iter()
                .zip(&given[3..])
                .for_each(|(it, value)| self.code.def_var(self.variables[*it], *value));
            // Boa knows best where the stack overflows.
            let is_deep = self.code.ins().icmp_imm_s(IntCC::SignedGreaterThan, self.depth, MAX_DEPTH as i64);
            self.halt_if(is_deep);
            self.burn(routine.cost_ps);
        }
        self.steps(&routine.body)?;
        if self.routine == 0 || self.types.results[self.routine] == Type::Undefined {
            self.leave(None, Status::Ended);
        } else {
            self.code.ins().jump(self.halt, []);
        }
        self.code.switch_to_block(self.halt);
        self.code.set_cold_block(self.halt);
        let (halted, nothing) = (self.code.ins().iconst(I64, HALTED), self.zero(self.types.results[self.routine]));
        self.code.ins().return_(&[halted, nothing][..if self.routine == 0 { 1 } else { 2 }]);
        Some(())
    }

    fn zero(&mut self, held: Type) -> Value {
        if held == Type::Float { self.code.ins().f64const(0.0) } else { self.code.ins().iconst(I64, 0) }
    }

    fn leave(&mut self, result: Option<Value>, status: Status) {
        let (fuel, flags) = (self.code.use_var(self.fuel), MemFlagsData::trusted());
        let result = result.unwrap_or_else(|| self.zero(self.types.results[self.routine]));
        if self.routine > 0 {
            self.code.ins().return_(&[fuel, result]);
            return;
        }
        self.store_inputs();
        self.set_status(status);
        self.code.ins().store(flags, result, self.memory, offset_of!(Memory, result) as i32);
        self.code.ins().return_(&[fuel]);
    }

    fn store_inputs(&mut self) {
        for (cell, variable) in self.kernel.inputs.iter().enumerate().filter(|(_, it)| !self.kernel.shared.contains(it))
        {
            let value = self.code.use_var(self.variables[*variable]);
            self.code.ins().store(MemFlagsData::trusted(), value, self.cells, cell as i32 * 8);
        }
    }

    fn set_status(&mut self, status: Status) {
        let status = self.code.ins().iconst(I64, status as i64);
        self.code.ins().store(MemFlagsData::trusted(), status, self.memory, offset_of!(Memory, status) as i32);
    }

    /// Leaves in the memory what a round that is handed back starts from.
    fn note_round(&mut self) {
        self.store_inputs();
        let (fuel, flags) = (self.code.use_var(self.fuel), MemFlagsData::trusted());
        let burnt = self.code.ins().load(I64, flags, self.memory, offset_of!(Memory, burnt_ps) as i32);
        let given = self.code.ins().iadd_imm_s(burnt, FUEL_PS);
        let used = self.code.ins().isub(given, fuel);
        self.code.ins().store(flags, used, self.memory, offset_of!(Memory, round_began_ps) as i32);
    }

    fn halt_if(&mut self, condition: Value) {
        let next = self.code.create_block();
        self.code.ins().brif(condition, self.halt, [], next, []);
        self.code.switch_to_block(next);
    }

    fn take_fuel(&mut self, fuel: Value) {
        self.code.def_var(self.fuel, fuel);
        let is_off = self.code.ins().icmp_imm_s(IntCC::SignedLessThan, fuel, 0);
        self.halt_if(is_off);
    }

    fn burn(&mut self, cost_ps: u64) {
        let before = self.code.use_var(self.fuel);
        let left = self.code.ins().iadd_imm_s(before, -(cost_ps as i64));
        self.code.def_var(self.fuel, left);
        let (empty, next) = (self.code.create_block(), self.code.create_block());
        let is_empty = self.code.ins().icmp_imm_s(IntCC::SignedLessThan, left, 0);
        self.code.ins().brif(is_empty, empty, [], next, []);
        self.code.switch_to_block(empty);
        self.code.set_cold_block(empty);
        let fuel = self.call_rare(machine::refuel, &[left], I64);
        self.take_fuel(fuel);
        let refuelled = self.code.current_block().expect("a block is open");
        self.code.set_cold_block(refuelled);
        self.code.ins().jump(next, []);
        self.code.switch_to_block(next);
    }

    pub fn call_rare(&mut self, function: Rare, arguments: &[Value], result: ir::Type) -> Value {
        let (flags, passed) = (MemFlagsData::trusted(), offset_of!(Memory, passed) as i32);
        for (index, argument) in (0..).zip(arguments) {
            self.code.ins().store(flags, *argument, self.memory, passed + index * 8);
        }
        let address = self.code.ins().iconst(I64, function as *const u8 as i64);
        let relay = self.module.declare_func_in_func(self.relay, self.code.func);
        self.code.ins().call(relay, &[self.memory, address]);
        self.code.ins().load(result, flags, self.memory, passed)
    }

    pub fn call_rust(&mut self, function: *const u8, arguments: &[Value], result: ir::Type) -> Value {
        let mut signature = self.module.make_signature();
        signature.params.extend(arguments.iter().map(|it| AbiParam::new(self.code.func.dfg.value_type(*it))));
        signature.returns.push(AbiParam::new(result));
        let (signature, address) =
            (self.code.import_signature(signature), self.code.ins().iconst(I64, function as i64));
        let call = self.code.ins().call_indirect(signature, address, arguments);
        self.code.inst_results(call)[0]
    }

    fn steps(&mut self, steps: &[Step]) -> Option<()> {
        steps.iter().try_for_each(|step| self.step(step))
    }

    fn step(&mut self, step: &Step) -> Option<()> {
        let next = self.code.create_block();
        match step {
            Step::Do(term) => {
                self.term(term)?;
                self.code.ins().jump(next, []);
            }
            Step::If(test, yes, no) => {
                for (block, steps) in self.fork(test)?.into_iter().zip([yes, no]) {
                    self.code.switch_to_block(block);
                    self.steps(steps)?;
                    self.code.ins().jump(next, []);
                }
            }
            Step::Loop(it) => self.looped(it, next)?,
            Step::Continue(passed) => _ = self.code.ins().jump(self.loops[self.loops.len() - 1 - passed].0, []),
            Step::Break(passed) => _ = self.code.ins().jump(self.loops[self.loops.len() - 1 - passed].1, []),
            Step::Return(result) => {
                let held = Some(self.types.results[self.routine]).filter(|held| *held != Type::Mixed)?;
                let result = result.as_ref().map_or(Some(None), |term| self.term(term).map(Some))?;
                let result = result.map(|result| self.stored_as(result, held));
                self.leave(result, Status::Returned);
            }
            Step::HandBack => {
                self.set_status(Status::HandedBack);
                self.code.ins().jump(self.halt, []);
            }
        }
        self.code.switch_to_block(next);
        Some(())
    }

    fn looped(&mut self, it: &Loop, after: Block) -> Option<()> {
        let (body, again) = (self.code.create_block(), self.code.create_block());
        if it.tests_first {
            self.branch(&it.test, body, after)?
        } else {
            _ = self.code.ins().jump(body, [])
        }
        self.code.switch_to_block(body);
        if self.kernel.hands_back && self.routine == 0 && self.loops.is_empty() {
            self.note_round();
        }
        self.burn(it.cost_ps);
        self.loops.push((again, after));
        self.steps(&it.body)?;
        self.loops.pop();
        self.code.ins().jump(again, []);
        self.code.switch_to_block(again);
        it.update.iter().try_for_each(|update| self.term(update).map(drop))?;
        self.branch(&it.test, body, after)
    }

    fn fork(&mut self, test: &Term) -> Option<[Block; 2]> {
        let (yes, no) = (self.code.create_block(), self.code.create_block());
        self.branch(test, yes, no).map(|()| [yes, no])
    }

    fn branch(&mut self, test: &Term, yes: Block, no: Block) -> Option<()> {
        match test {
            Term::Not(opposite) => return self.branch(opposite, no, yes),
            Term::Choose(first, a, b) => {
                for (block, rest) in self.fork(first)?.into_iter().zip([a, b]) {
                    self.code.switch_to_block(block);
                    self.branch(rest, yes, no)?;
                }
            }
            other => {
                let value = self.term(other)?;
                let truth = self.truth(value)?;
                self.code.ins().brif(truth, yes, [], no, []);
            }
        }
        Some(())
    }

    fn held(&self, variable: Var) -> Option<Type> {
        Some(self.types.variables[variable]).filter(|held| matches!(held, Type::Boolean | Type::Whole(_) | Type::Float))
    }

    fn cell(&self, variable: Var) -> Option<i32> {
        let cell = self.kernel.inputs.iter().position(|input| *input == variable)?;
        self.kernel.shared.contains(&variable).then_some(cell as i32 * 8)
    }

    fn get(&mut self, variable: Var) -> Option<Typed> {
        let held = self.held(variable)?;
        let value = match self.cell(variable) {
            Some(offset) => self.code.ins().load(machine_type(held), MemFlagsData::trusted(), self.cells, offset),
            None => self.code.use_var(self.variables[variable]),
        };
        Some(Typed(value, held))
    }

    fn set(&mut self, variable: Var, value: Typed) -> Option<Typed> {
        let held = self.held(variable)?;
        let value = self.stored_as(value, held);
        match self.cell(variable) {
            Some(offset) => _ = self.code.ins().store(MemFlagsData::trusted(), value, self.cells, offset),
            None => self.code.def_var(self.variables[variable], value),
        }
        Some(Typed(value, held))
    }

    /// `held` is the value's own type or a wider one.
    fn stored_as(&mut self, Typed(value, given): Typed, held: Type) -> Value {
        if held == Type::Float && given != Type::Float { self.code.ins().fcvt_from_sint(F64, value) } else { value }
    }

    pub fn term(&mut self, term: &Term) -> Option<Typed> {
        let held = Some(self.types.of(term)).filter(|held| !matches!(held, Type::Mixed | Type::Unknown))?;
        let value = match term {
            Term::Literal(Scalar::Boolean(flag)) => self.code.ins().iconst(I64, i64::from(*flag)),
            Term::Literal(Scalar::Number(bits)) if held == Type::Float => {
                self.code.ins().f64const(f64::from_bits(*bits))
            }
            Term::Literal(Scalar::Number(bits)) => self.code.ins().iconst(I64, f64::from_bits(*bits) as i64),
            Term::Get(variable) => self.get(*variable)?.0,
            Term::Set(variable, value) => {
                let value = self.term(value)?;
                self.set(*variable, value)?.0
            }
            Term::Count(variable, by, gives_new) => {
                let old = self.get(*variable)?.0;
                let new = if held == Type::Float {
                    let by = self.code.ins().f64const(f64::from(*by));
                    self.code.ins().fadd(old, by)
                } else {
                    self.code.ins().iadd_imm_s(old, i64::from(*by))
                };
                self.set(*variable, Typed(new, held))?;
                if *gives_new { new } else { old }
            }
            Term::Then(first, last) => self.term(first).and_then(|_| self.term(last))?.0,
            Term::Choose(test, yes, no) => {
                let joined = self.code.create_block();
                let result = self.code.append_block_param(joined, machine_type(held));
                for (block, way) in self.fork(test)?.into_iter().zip([yes, no]) {
                    self.code.switch_to_block(block);
                    let value = self.term(way)?;
                    let value = self.stored_as(value, held);
                    self.code.ins().jump(joined, &[value.into()]);
                }
                self.code.switch_to_block(joined);
                result
            }
            Term::Call(routine, arguments) => self.call(*routine, arguments)?,
            Term::Not(_) | Term::Negate(_) | Term::Binary(..) | Term::Math(..) => self.operation(term, held)?,
        };
        Some(Typed(value, held))
    }

    fn call(&mut self, routine: usize, arguments: &[Term]) -> Option<Value> {
        let mut values = Vec::new();
        for (parameter, argument) in self.kernel.routines[routine].parameters.iter().zip(arguments) {
            let (value, held) = (self.term(argument)?, self.held(*parameter)?);
            values.push(self.stored_as(value, held));
        }
        let fixed = [self.memory, self.code.use_var(self.fuel), self.code.ins().iadd_imm_s(self.depth, 1)];
        let function = self.module.declare_func_in_func(self.ids[routine], self.code.func);
        let call = self.code.ins().call(function, &[&fixed, values.as_slice()].concat());
        let [fuel, result] = *self.code.inst_results(call) else { return None };
        self.take_fuel(fuel);
        Some(result)
    }
}
