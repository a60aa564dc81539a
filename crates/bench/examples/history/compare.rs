//! Times the same things on two databases, turn about, so that a busy machine slows both alike.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use hexhall_bench::{Node, Usage};
use hexhall_protocol::Timestamp;
use serde_json::Value;

use crate::SPAN_MS;
use crate::fill::{RARE_SEATS, RARE_SIZE};
use crate::people::{BUSIEST, NOBODY, RARE, RETIRED, id, name};

const STARTS: usize = 9;
const REQUESTS: usize = 30;
/// Long enough for a new server to have looked for games that are due.
const SETTLING: Duration = Duration::from_millis(300);

pub async fn run(program: &Path, databases: [&str; 2]) -> Result<()> {
    println!("{:44} {:>9} {:>9} {:>9} {:>6}", "", "rows", "small", "large", "ratio");
    start_up(program, databases).await?;
    let start = |database| Node::start(program, database, None, None);
    let nodes = [start(databases[0]).await?, start(databases[1]).await?];
    let outcome = requests(&nodes);
    for node in nodes {
        node.stop().await;
    }
    outcome
}

async fn start_up(program: &Path, databases: [&str; 2]) -> Result<()> {
    let (mut times, mut sizes) = ([vec![], vec![]], [vec![], vec![]]);
    for side in [0, 1].repeat(STARTS) {
        let began = Instant::now();
        let node = Node::start(program, databases[side], None, None).await?;
        times[side].push(began.elapsed().as_secs_f64() * 1e3);
        tokio::time::sleep(SETTLING).await;
        sizes[side].extend(mebibytes(&node));
        node.stop().await;
    }
    print_row("start-up, ms", "", times);
    print_row("memory after start-up, MiB", "", sizes);
    Ok(())
}

fn mebibytes(node: &Node) -> Option<f64> {
    Usage::of([node.id]).map(|usage| usage.rss_bytes as f64 / 1024.0 / 1024.0)
}

fn requests(nodes: &[Node; 2]) -> Result<()> {
    let agent = ureq::Agent::config_builder().proxy(None).build().new_agent();
    let get = |side: usize, path: &str| -> Result<String> {
        let url = format!("http://{}/api/v1/{path}", nodes[side].address);
        Ok(agent.get(&url).call().context(url)?.body_mut().read_to_string()?)
    };
    let time = |label: &str, paths: [String; 2]| -> Result<()> {
        let (mut times, mut bodies) = ([vec![], vec![]], [String::new(), String::new()]);
        for side in [0, 1, 1, 0].repeat(REQUESTS / 2) {
            let began = Instant::now();
            bodies[side] = get(side, &paths[side])?;
            times[side].push(began.elapsed().as_secs_f64() * 1e3);
        }
        print_row(label, &format!("{}/{}", rows(&bodies[0])?, rows(&bodies[1])?), times);
        Ok(())
    };
    let deep_cursor = |side| -> Result<String> {
        let page: Value = serde_json::from_str(&get(side, &format!("games?limit=1&until={}", ago(90)))?)?;
        Ok(page["next"].as_str().context("the database has no games from a year ago; fill a new one")?.into())
    };
    let cursors = [deep_cursor(0)?, deep_cursor(1)?];
    for (label, filter) in filters() {
        time(&label, [(); 2].map(|()| format!("games?{filter}")))?;
        time("  deep page", cursors.each_ref().map(|cursor| format!("games?cursor={cursor}&{filter}")))?;
    }
    let (busiest, second, rare) = (name(BUSIEST), name(BUSIEST + 1), name(RARE));
    for (label, path) in [
        ("openings: first move", "openings?size=11".into()),
        ("openings: after the commonest move", "openings?size=11&moves=a1".into()),
        ("openings: after the commonest two", "openings?size=11&moves=a1,b1".into()),
        ("openings: merged, after three", "openings?size=11&moves=a1,b1,c1&merge=true".into()),
        ("openings: imports", "openings?size=11&source=imported".into()),
        ("openings: rare player", format!("openings?size=11&player={rare}")),
        ("openings: busiest player", format!("openings?size=11&player={busiest}")),
        ("leaderboard", "leaderboard".into()),
        ("profile: rare player", format!("players/{rare}")),
        ("profile: busiest player", format!("players/{busiest}")),
        ("head-to-head: busiest two", format!("players/{busiest}/versus/{second}")),
    ] {
        time(label, [path.clone(), path])?;
    }
    print_row(
        "memory after all requests, MiB",
        "",
        nodes.each_ref().map(|node| Vec::from_iter(mebibytes(node))),
    );
    Ok(())
}

/// Each filter with common, rare and absent values, and then some pairs; each with its label.
fn filters() -> Vec<(String, String)> {
    let mut filters = vec![("no filter".to_owned(), String::new())];
    let plain = format!(
        "kind=hex kind=chexs status=finished status=aborted status=playing status=waiting source=played
         source=imported rated=false rated=true size=11 size={RARE_SIZE} size=53 seats=2 seats=6
         seats={RARE_SEATS} seats=9 since=2000-01-01 since=2999-01-01 until=2999-01-01 until=2000-01-01
         ended_since=2000-01-01 ended_since=2999-01-01 event=cup event=none name_contains=e name_contains=r19
         name_contains=zzz"
    );
    filters.extend(plain.split_whitespace().map(|filter| (filter.into(), filter.into())));
    filters.extend(
        ["since", "until", "ended_since"]
            .map(|key| (format!("{key}: half a year ago"), format!("{key}={}", ago(50)))),
    );
    for key in ["player", "opponent", "winner", "creator"] {
        for (who, number) in [("busiest", BUSIEST), ("retired", RETIRED), ("rare", RARE), ("absent", NOBODY)]
        {
            filters.push((format!("{key}: {who}, by id"), format!("{key}={}", id(number))));
            if key != "creator" {
                filters.push((format!("{key}: {who}, by name"), format!("{key}={}", name(number))));
            }
        }
    }
    filters.push(("name_contains: retired".into(), format!("name_contains={}", &name(RETIRED)[1..])));
    filters.push((
        "the first day of the imports".into(),
        format!("since={}&until={}", ago(95), ago(95).after(Duration::from_secs(86_400))),
    ));
    let pairs = format!(
        "kind=hex&status=waiting status=finished&size={RARE_SIZE} seats=2&source=imported kind=chexs&size=11
         kind=chexs&source=imported status=aborted&rated=true&size=9"
    );
    filters.extend(pairs.split_whitespace().map(|filter| (filter.into(), filter.into())));
    filters
        .push(("player: busiest & status=playing".into(), format!("status=playing&player={}", id(BUSIEST))));
    filters
}

/// The time that is this many percent of the history ago.
fn ago(percent: i64) -> Timestamp {
    Timestamp::from_millis(Timestamp::now().millis() - SPAN_MS * percent / 100)
}

/// The length of the list in an answer, to show that both sides did the same work.
fn rows(body: &str) -> Result<usize> {
    let answer: Value = serde_json::from_str(body)?;
    Ok(["games", "next", "players"].iter().find_map(|key| answer[key].as_array()).map_or(1, Vec::len))
}

fn print_row(label: &str, rows: &str, samples: [Vec<f64>; 2]) {
    let medians = samples.map(|mut samples| {
        samples.sort_by(f64::total_cmp);
        samples.get(samples.len() / 2).copied()
    });
    if let [Some(small), Some(large)] = medians {
        println!("{label:44} {rows:>9} {small:9.2} {large:9.2} {:6.2}", large / small);
    }
}
