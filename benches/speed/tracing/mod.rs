//! What `loopscope trace` costs, in CPU time. First: `npm install --prefix benches/speed/tracing`.

use std::path::Path;

use loopscope::lang::Lang;
use loopscope::real::{Launch, Streams};
use loopscope::tui::Screen;

use crate::measure::{compare, median, output_of, seconds};
use crate::workloads::{self, CALLBACKS};
use crate::{Bench, LOOPSCOPE, times};

const HERE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/speed/tracing");
const ROUNDS: usize = 7;

impl Bench {
    pub fn tracing(&self) {
        assert!(Path::new(HERE).join("node_modules").exists(), "run `npm install` in {HERE}");
        self.traced_server();
        for (name, _, template) in CALLBACKS {
            let file = self.file(&workloads::callbacks(template, 100_000));
            let measured = compare(ROUNDS, || self.traced_cpu(&file), || self.cpu(&[], &file));
            times(&format!("`trace`, 100,000 {name}"), measured, 3.0);
        }
        self.opening();
    }

    /// The rivals have no goal of their own, so they stand against ours.
    fn traced_server(&self) {
        let [server, hook, collector] =
            ["server.js", "node_modules/why-is-node-running", "bubbleprof.js"].map(in_here);
        let collected = self.folder.path().to_str().unwrap();
        let tools: [(&str, &dyn Fn() -> f64); 3] = [
            ("`trace`", &|| self.traced_cpu(&server)),
            ("why-is-node-running", &|| self.cpu(&["--require", &hook], &server)),
            ("Bubbleprof's collector", &|| self.cpu(&[&collector, collected], &server)),
        ];
        for (tool, cpu) in tools {
            let measured = compare(ROUNDS, cpu, || self.cpu(&[], &server));
            times(&format!("{tool}, an Express server under 5,000 requests"), measured, 1.4);
        }
    }

    /// From the logs to the dashboard's last step.
    fn opening(&self) {
        let source = "(async () => { for (let i = 0; i < 170000; i++) await i; })();";
        let (program, arguments) = (self.node.clone().into(), vec![self.file(source).into()]);
        let launch = Launch { program, arguments, steps: false, all_lines: false, seed: None };
        let ended = launch.run(Streams::Captured { patience: None }).unwrap();
        let events = ended.logs[0].events().len();
        let open = || Screen::new(&ended.read().unwrap(), Lang::En, (100, 30)).keys("G").step();
        let took = median((0..ROUNDS).map(|_| seconds(open)).collect());
        times(&format!("open {events} real events, against 2 s"), (took, 2.0), 1.0);
    }

    fn traced_cpu(&self, file: &str) -> f64 {
        let node = self.node.to_str().unwrap();
        cpu_of(&output_of(LOOPSCOPE, &["trace", node, "--require", &in_here("cpu.js"), file]))
    }

    fn cpu(&self, first: &[&str], file: &str) -> f64 {
        cpu_of(&output_of(&self.node, &[first, &["--require", &in_here("cpu.js"), file]].concat()))
    }
}

fn in_here(name: &str) -> String {
    format!("{HERE}/{name}")
}

fn cpu_of(stdout: &str) -> f64 {
    stdout.lines().last().unwrap().parse().unwrap()
}
