//! The processor that code is made for, and the LLVM passes that make it.

use std::sync::OnceLock;

use anyhow::{Context, Result, anyhow};
use inkwell::OptimizationLevel;
use inkwell::module::Module;
use inkwell::passes::PassBuilderOptions;
use inkwell::targets::{CodeModel, FileType, InitializationConfig, RelocMode, Target, TargetMachine};
use inkwell::values::FunctionValue;

use super::plan::Effort;
use super::{Cpu, Output};

/// MIR arrives inlined and in SSA form, so only passes within a function are left to run.
const FULL_PIPELINE: &str = "always-inline,globaldce,function(\
    simplifycfg,early-cse<memssa>,instcombine<no-verify-fixpoint>,jump-threading,correlated-propagation,simplifycfg,\
    loop-mssa(loop-rotate,licm<allowspeculation>,simple-loop-unswitch,loop-simplifycfg,licm<allowspeculation>),\
    loop(indvars,loop-idiom,loop-deletion,loop-unroll-full),\
    gvn,dse,instcombine<no-verify-fixpoint>,loop-vectorize,simplifycfg,slp-vectorizer,vector-combine,\
    loop-unroll,instcombine<no-verify-fixpoint>,div-rem-pairs)";

pub fn llvm_version() -> String {
    let (major, minor, patch) = inkwell::support::get_llvm_version();
    format!("{major}.{minor}.{patch}")
}

/// The name and features of this machine's processor.
pub fn host_cpu() -> String {
    let (name, features) = name_and_features(&Cpu::Host);
    format!("{name} {features}")
}

fn name_and_features(cpu: &Cpu) -> (String, String) {
    match cpu {
        Cpu::Portable if cfg!(target_arch = "x86_64") => ("x86-64-v2".into(), String::new()),
        Cpu::Portable => ("generic".into(), String::new()),
        Cpu::Host => (
            TargetMachine::get_host_cpu_name().to_string(),
            TargetMachine::get_host_cpu_features().to_string(),
        ),
        Cpu::Named(name) => (name.clone(), String::new()),
    }
}

pub fn initialize() -> Result<()> {
    static OUTCOME: OnceLock<Result<(), String>> = OnceLock::new();
    let config = InitializationConfig { disassembler: false, ..InitializationConfig::default() };
    OUTCOME.get_or_init(|| Target::initialize_native(&config)).clone().map_err(|error| anyhow!(error))
}

pub struct Machine {
    llvm: TargetMachine,
    effort: Effort,
    /// The processor whose timings guide the code, if it is not the one that limits the instructions.
    pub tuning: Option<&'static str>,
}

impl Machine {
    pub fn new(cpu: &Cpu, effort: Effort) -> Result<Self> {
        let triple = TargetMachine::get_default_triple();
        let target = Target::from_triple(&triple).map_err(|error| anyhow!("{error}"))?;
        let (name, features) = name_and_features(cpu);
        let level = match effort {
            Effort::Quick => OptimizationLevel::None,
            Effort::Full => OptimizationLevel::Default,
        };
        let llvm = target
            .create_target_machine(&triple, &name, &features, level, RelocMode::PIC, CodeModel::Small)
            .with_context(|| format!("LLVM cannot make code for `{name}`"))?;
        Ok(Self { llvm, effort, tuning: (*cpu == Cpu::Portable).then_some("generic") })
    }

    pub fn configure(&self, module: &Module) {
        module.set_triple(&self.llvm.get_triple());
        module.set_data_layout(&self.llvm.get_target_data().get_data_layout());
    }

    pub fn run(&self, module: &Module, passes: &str) -> Result<()> {
        module
            .run_passes(passes, &self.llvm, PassBuilderOptions::create())
            .map_err(|error| anyhow!("{error}"))
    }

    pub fn run_on(&self, function: FunctionValue, passes: &str) -> Result<()> {
        function
            .run_passes(passes, &self.llvm, PassBuilderOptions::create())
            .map_err(|error| anyhow!("{error}"))
    }

    pub fn verify(&self, module: &Module) -> Result<()> {
        if std::env::var_os("PYCC_VERIFY").is_some() {
            module.verify().map_err(|error| anyhow!("invalid LLVM IR: {}", error.to_string()))?;
        }
        Ok(())
    }

    /// Optimises the module and writes it out.
    pub fn finish(&self, module: &Module, output: Output) -> Result<Vec<u8>> {
        self.verify(module)?;
        if self.effort == Effort::Full {
            self.run(module, FULL_PIPELINE)?;
        }
        self.write(module, output)
    }

    pub fn write(&self, module: &Module, output: Output) -> Result<Vec<u8>> {
        let file_type = match output {
            Output::Llvm => return Ok(module.print_to_string().to_bytes().to_vec()),
            Output::Assembly => FileType::Assembly,
            Output::Object => FileType::Object,
        };
        let buffer =
            self.llvm.write_to_memory_buffer(module, file_type).map_err(|error| anyhow!("{error}"))?;
        Ok(buffer.as_slice().to_vec())
    }
}
