//! Being told to stop. An engine has a process group of its own, so a terminal's signals reach only us.

#[cfg(unix)]
pub async fn signal() -> std::io::Result<()> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut interrupt, mut terminate) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    // Under `nohup` there is no terminal, and a hangup must stay ignored.
    let is_terminal = std::io::IsTerminal::is_terminal(&std::io::stdout());
    let mut hangup = is_terminal.then(|| signal(SignalKind::hangup())).transpose()?;
    tokio::select! {
        _ = interrupt.recv() => Ok(()),
        _ = terminate.recv() => Ok(()),
        Some(()) = async { hangup.as_mut()?.recv().await } => Ok(()),
    }
}

#[cfg(not(unix))]
pub async fn signal() -> std::io::Result<()> {
    tokio::signal::ctrl_c().await
}
