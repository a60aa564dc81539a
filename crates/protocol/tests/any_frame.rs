//! Seeded mutations of good frames: each is read or refused, and what is read can be sent again.

use hexhall_protocol::Envelope;

const FRAMES: [&str; 4] = [
    r#"{"type":"hello","name":"ann","key":"é","id":"x"}"#,
    r#"{"type":"create","rules":{"kind":"hex","size":11,"swap":"sides"},"clock":{"initial":300,"increment":3}}"#,
    r#"{"type":"create","rules":{"kind":"chexs","setup":{"armies":[{"owner":0,"pieces":{"f1":"K"}}]}},"seat":1}"#,
    r#"{"type":"move","game":"K7Q2M9XD","move":"f6","ply":0,"seq":4,"confirm":true,"id":1}"#,
];

#[test]
fn a_mutated_frame_is_refused_briefly_or_round_trips() {
    let (mut rng, mut outcomes) = (fastrand::Rng::with_seed(1), [0; 2]);
    for _ in 0..20_000 {
        let [mut frame, donor] = [(); 2].map(|()| rng.choice(FRAMES).unwrap().chars().collect::<Vec<_>>());
        for _ in 0..rng.u8(1..3) {
            let (at, from) = (rng.usize(..frame.len()), rng.usize(..donor.len()));
            let cut = at..(at + rng.usize(..3)).min(frame.len());
            frame.splice(cut, donor[from..].iter().copied().take(rng.usize(..12)));
        }
        let outcome = Envelope::parse(&String::from_iter(frame));
        outcomes[usize::from(outcome.is_ok())] += 1;
        match outcome {
            Ok(envelope) => assert_eq!(Envelope::parse(&envelope.to_json()), Ok(envelope)),
            Err((_, refusal)) => assert!((1..500).contains(&refusal.message.chars().count())),
        }
    }
    assert!(outcomes.iter().all(|count| *count > 100), "{outcomes:?}");
}
