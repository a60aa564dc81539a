//! A TCP proxy: a load balancer in front of servers, or a link that fails behind them.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::watch;
use tokio::task::{JoinHandle, JoinSet};

use super::RUNTIME;

/// What happens to one request.
#[derive(Clone, Copy, PartialEq)]
pub enum Fault {
    /// It is carried out, and the connection breaks in place of its answer.
    AnswerLost,
    /// It waits for [`Proxy::resume`], even if its sender gives up.
    Delayed,
}

pub struct Proxy {
    pub address: String,
    shared: Arc<Shared>,
    task: JoinHandle<()>,
}

#[derive(Default)]
struct Shared {
    targets: Mutex<Vec<String>>,
    flow: watch::Sender<Flow>,
    trap: Mutex<Option<(&'static str, Fault)>>,
}

#[derive(Clone, Copy, Default)]
struct Flow {
    stalled: bool,
    delaying: bool,
}

impl Proxy {
    /// Connections go to each target in turn, passing over those that refuse.
    pub fn to<'a>(targets: impl IntoIterator<Item = &'a String>) -> Self {
        let listener = RUNTIME.block_on(TcpListener::bind("127.0.0.1:0")).unwrap();
        let (address, shared) = (listener.local_addr().unwrap().to_string(), Arc::<Shared>::default());
        let proxy = Self { address, task: RUNTIME.spawn(accept(listener, shared.clone())), shared };
        proxy.aim(targets);
        proxy
    }

    pub fn aim<'a>(&self, targets: impl IntoIterator<Item = &'a String>) {
        *self.shared.targets.lock().unwrap() = targets.into_iter().cloned().collect();
    }

    /// Carries nothing until [`resume`](Self::resume), and closes nothing either.
    pub fn stall(&self) {
        self.shared.flow.send_modify(|flow| flow.stalled = true);
    }

    pub fn resume(&self) {
        self.shared.flow.send_replace(Flow::default());
    }

    /// Lies in wait for the next request, or answer, that holds `text`.
    pub fn trap(&self, text: &'static str, fault: Fault) {
        self.shared.flow.send_modify(|flow| flow.delaying = fault == Fault::Delayed);
        *self.shared.trap.lock().unwrap() = Some((text, fault));
    }

    pub fn has_sprung(&self) -> bool {
        self.shared.trap.lock().unwrap().is_none()
    }
}

impl Drop for Proxy {
    fn drop(&mut self) {
        self.task.abort();
    }
}

async fn accept(listener: TcpListener, shared: Arc<Shared>) {
    let mut links = JoinSet::new();
    for turn in 0.. {
        let (near, _) = listener.accept().await.unwrap();
        links.spawn(link(near, turn, shared.clone()));
        while links.try_join_next().is_some() {}
    }
}

async fn link(mut near: TcpStream, turn: usize, shared: Arc<Shared>) -> io::Result<()> {
    let targets = shared.targets.lock().unwrap().clone();
    for index in turn..turn + targets.len() {
        if let Ok(mut far) = TcpStream::connect(&targets[index % targets.len()]).await {
            near.set_nodelay(true)?;
            far.set_nodelay(true)?;
            return shared.carry(&mut near, &mut far).await;
        }
    }
    Ok(())
}

impl Shared {
    async fn carry(&self, near: &mut TcpStream, far: &mut TcpStream) -> io::Result<()> {
        let ((mut from_near, mut to_near), (mut from_far, mut to_far)) = (near.split(), far.split());
        let doomed = AtomicBool::new(false);
        let requests = async {
            let mut buffer = vec![0; 65536];
            while let length @ 1.. = from_near.read(&mut buffer).await? {
                let fault = self.spring(&buffer[..length]);
                doomed.fetch_or(fault == Some(Fault::AnswerLost), Ordering::SeqCst);
                self.wait(fault == Some(Fault::Delayed)).await;
                to_far.write_all(&buffer[..length]).await?;
            }
            self.wait(false).await;
            to_far.shutdown().await?;
            std::future::pending().await
        };
        let answers = async {
            let mut buffer = vec![0; 65536];
            while let length @ 1.. = from_far.read(&mut buffer).await?
                && !doomed.load(Ordering::SeqCst)
            {
                self.wait(self.spring(&buffer[..length]) == Some(Fault::Delayed)).await;
                to_near.write_all(&buffer[..length]).await?;
            }
            Ok(())
        };
        tokio::select! {
            outcome = requests => outcome,
            outcome = answers => outcome,
        }
    }

    fn spring(&self, bytes: &[u8]) -> Option<Fault> {
        let mut trap = self.trap.lock().unwrap();
        let sprung = trap.take_if(|(text, _)| bytes.windows(text.len()).any(|part| part == text.as_bytes()));
        sprung.map(|(_, fault)| fault)
    }

    async fn wait(&self, is_delayed: bool) {
        let _ = self.flow.subscribe().wait_for(|flow| !(flow.stalled || is_delayed && flow.delaying)).await;
    }
}
