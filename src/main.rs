// A fifth off the start-up, and a third off a long promise chain: it faults in far fewer pages.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    loopscope::cli::main()
}
