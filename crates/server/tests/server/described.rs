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
