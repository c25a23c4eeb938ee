use loopscope::engine::Heap;

#[global_allocator]
static ALLOCATOR: Heap = Heap::new();

fn main() -> std::process::ExitCode {
    loopscope::cli::main()
}
