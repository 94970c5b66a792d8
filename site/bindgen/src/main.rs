//! `bellwether-bindgen MODULE FOLDER` writes `engine.js` and `engine_bg.wasm`. It does what the
//! `wasm-bindgen` command would, builds far sooner, and has the version of `Cargo.lock`.

use anyhow::bail;
use wasm_bindgen_cli_support::Bindgen;

fn main() -> anyhow::Result<()> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [module, folder] = &arguments[..] else { bail!("give the module and a folder") };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name("engine").web(true)?.typescript(false);
    bindgen.omit_default_module_path(false).remove_name_section(true).generate(folder)
}
