//! Three nodes on Postgres and NATS.

mod club;
mod failures;
mod sharing;

use crate::rig::*;

struct Cluster {
    nodes: [Server; 3],
    balancer: Proxy,
    /// The first node's way to NATS.
    first_link: Proxy,
    nats: Nats,
    database: Database,
}

impl Cluster {
    fn start() -> Self {
        Self::with(&[])
    }

    /// The nodes start together, on an empty database.
    fn with(settings: &[(&str, &str)]) -> Self {
        let (database, nats) = (Database::postgres(), Nats::new());
        let first_link = Proxy::to([&nats.address()]);
        let nodes = [first_link.address.clone(), nats.address(), nats.address()]
            .map(|nats| launch(&database, &nats, settings))
            .map(Server::ready);
        let balancer = Proxy::to(nodes.iter().map(|node| &node.address));
        let cluster = Self { nodes, balancer, first_link, nats, database };
        cluster.wait_for_nats();
        cluster
    }

    fn wait_for_nats(&self) {
        let listeners =
            || self.nats.subscriptions().iter().filter(|subject| *subject == "hexhall.lobby").count();
        wait_until("every node has reached NATS", || listeners() == 3);
    }

    /// Starts a node in place of one that has ended.
    fn replace(&mut self, index: usize) {
        self.nodes[index] = launch(&self.database, &self.nats.address(), &[]).ready();
        self.balancer.aim(self.nodes.iter().map(|node| &node.address));
    }

    /// A guest on each node.
    fn guests(&self) -> [Socket; 3] {
        self.nodes.each_ref().map(|node| Socket::guest(node, "guest"))
    }

    fn load(&self) -> Load {
        Load::start(&self.balancer.address)
    }
}

fn launch(database: &Database, nats: &str, settings: &[(&str, &str)]) -> Server {
    Server::launch(
        &database.url,
        &[&[("HEXHALL_NATS", format!("nats://{nats}").as_str())], settings].concat(),
    )
}
