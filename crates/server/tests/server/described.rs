//! The generated descriptions in `docs/api/`.

#[test]
fn the_generated_files_are_fresh() {
    for (name, fresh) in
        [("openapi.json", hexhall_server::openapi()), ("ws.schema.json", hexhall_server::socket_schema())]
    {
        let path = format!("{}/../../docs/api/{name}", env!("CARGO_MANIFEST_DIR"));
        let fresh = format!("{fresh:#}\n");
        if std::env::var_os("UPDATE_GENERATED").is_some() {
            std::fs::write(&path, &fresh).unwrap();
        }
        let stored = std::fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
        assert!(stored == fresh, "{name} is stale; run `UPDATE_GENERATED=1 cargo test -p hexhall-server`");
    }
}

#[tokio::test]
async fn the_sockets_descriptions_are_served_and_refer_only_to_themselves() {
    let host = crate::host::Host::new(&[("public_url", "https://hex.example/club")]).await;
    assert_eq!(host.get("/ws.schema.json").await.ok(), hexhall_server::socket_schema());
    let answer = host.get("/asyncapi.json").await;
    let api = answer.ok();
    assert_eq!(
        api["servers"]["this"],
        serde_json::json!({"protocol": "wss", "host": "hex.example", "pathname": "/club"})
    );
    let references =
        Vec::from_iter(answer.text.split(r##""$ref":"#"##).skip(1).filter_map(|rest| rest.split('"').next()));
    assert!(references.len() > 50 && references.iter().all(|pointer| api.pointer(pointer).is_some()));
}
