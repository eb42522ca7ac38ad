//! Work on another thread, which gives way to the players' moves where it shares a core with them.

use tokio::task::{JoinHandle, spawn_blocking};

pub fn run<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> JoinHandle<T> {
    spawn_blocking(|| {
        give_way();
        work()
    })
}

/// For good, which suits the threads that tokio keeps for such work. Only on Linux does a thread
/// have a priority of its own. At this one it still gets a tenth of a busy core.
pub fn give_way() {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::setpriority_process(None, 10);
}
