//! The API's descriptions, made from the code. `docs/api/` holds copies, which a test keeps fresh.

use std::collections::BTreeMap;

use hexhall_protocol::rest::Problem;
use hexhall_protocol::{Message, Request, RequestId};
use serde_json::{Value, json};
use utoipa::OpenApi;

const SCHEMAS: &str = "#/components/schemas/";

#[derive(OpenApi)]
#[openapi(
    info(
        title = "Hexhall",
        version = "1",
        description = "Games, records, players, tournaments and moderation. Games are played on the WebSocket at `/api/v1/ws`, whose \
                       messages are the schemas `Request` and `Message`.",
        license(name = "MIT"),
    ),
    components(schemas(Problem, Message, Request, RequestId))
)]
struct Base;

/// The whole description, from that of the routes.
pub(super) fn complete(routes: utoipa::openapi::OpenApi) -> Value {
    let mut api = serde_json::to_value(Base::openapi().merge_from(routes)).unwrap_or_default();
    api["components"]["securitySchemes"] = json!({"bearer": {
        "type": "http",
        "scheme": "bearer",
        "description": "A player's token. A private server needs one, or its access key, on every route.",
    }});
    api["security"] = json!([{}, {"bearer": []}]);
    for (path, item) in api["paths"].as_object_mut().into_iter().flatten() {
        for operation in item.as_object_mut().into_iter().flat_map(|item| item.values_mut()) {
            complete_operation(path, operation);
        }
    }
    complete_schemas(&mut api["components"]["schemas"]);
    api
}

/// Adds the answers that routes share, and the forms of their parameters.
fn complete_operation(path: &str, operation: &mut Value) {
    let refusal = |description: &str| {
        json!({
            "description": description,
            "content": {"application/problem+json": {"schema": {"$ref": format!("{SCHEMAS}Problem")}}},
        })
    };
    operation["responses"]["default"] = refusal("A refusal");
    add_path_parameters(path, operation);
    if path.contains("/games/")
        && operation["tags"][0] != "moderation"
        && !path.contains("/tournaments/")
        && !path.ends_with("/review")
        && operation["responses"].get("200").is_some()
    {
        operation["responses"]["304"] =
            json!({"description": "The game is over, and `If-None-Match` has its ETag"});
    }
    if ["/analysis", "/openings", "/evaluate", "/attempts", "/analysis/write"]
        .iter()
        .any(|end| path.ends_with(end))
    {
        operation["responses"]["422"] = refusal("The move at `ply` cannot be played");
    }
    for parameter in operation.get_mut("parameters").and_then(Value::as_array_mut).into_iter().flatten() {
        match parameter["name"].as_str() {
            Some("since" | "until" | "ended_since") => {
                let forms = ["date", "date-time"].map(|format| json!({"type": "string", "format": format}));
                parameter["schema"] = json!({"anyOf": forms});
            }
            // These are unsigned, so they go past what `int32` means.
            Some("limit" | "ply") => {
                parameter["schema"]["format"] = "int64".into();
                parameter["schema"]["maximum"] = u32::MAX.into();
            }
            Some("after") => {
                parameter["schema"] = json!({"type": "integer", "minimum": 0, "maximum": u64::MAX})
            }
            Some("size") if path.ends_with("/openings") => parameter["example"] = 11.into(),
            _ => {}
        }
    }
}

/// Describes those that the route has not.
fn add_path_parameters(path: &str, operation: &mut Value) {
    for name in path.split('/').filter_map(|part| part.strip_prefix('{')?.strip_suffix('}')) {
        let (description, schema) = match name {
            "player" => ("An id or a registered name", json!({"type": "string"})),
            "line" => (
                "The `line` of a `chat` message",
                json!({"type": "integer", "minimum": 0, "maximum": u32::MAX}),
            ),
            "id" if path.starts_with("/api/v1/games/") => {
                ("The game's id or code", json!({"type": "string"}))
            }
            _ => ("An id", json!({"type": "string", "format": "uuid"})),
        };
        let mut parameters = operation["parameters"].as_array().cloned().unwrap_or_default();
        if parameters.iter().all(|parameter| parameter["name"] != name) {
            parameters.push(json!({"name": name, "in": "path", "required": true, "description": description, "schema": schema}));
        }
        operation["parameters"] = parameters.into();
    }
}

/// Adds what the derived schemas cannot know.
fn complete_schemas(schemas: &mut Value) {
    // `unknown` is how clients read what a later server adds. It is never sent.
    if let Some(codes) = schemas["ErrorCode"]["enum"].as_array_mut() {
        codes.retain(|code| code != "unknown");
    }
    if let Some(messages) = schemas["Message"]["oneOf"].as_array_mut() {
        messages.retain(|message| message["properties"]["type"]["enum"][0] != "unknown");
    }
    merge_variants(schemas, "Request", "type");
    merge_variants(schemas, "Rules", "kind");
    for request in schemas["Request"]["oneOf"].as_array_mut().into_iter().flatten() {
        request["properties"]["id"] = json!({"$ref": format!("{SCHEMAS}RequestId")});
        request["additionalProperties"] = false.into();
        if let Some(level) = request["properties"].get_mut("level") {
            level["minimum"] = 1.into();
            level["maximum"] = 6.into();
        }
    }
    for clock in schemas["Clock"]["oneOf"].as_array_mut().into_iter().flatten() {
        clock["additionalProperties"] = false.into();
    }
    for name in ["Seat", "Army"] {
        schemas[name]["maximum"] = 5.into();
    }
    schemas["ReadUpTo"]["properties"]["n"] = json!({"type": "integer", "minimum": 0, "maximum": u64::MAX});
    schemas["NewPlayer"]["properties"]["name"]["minLength"] = 1.into();
    for (name, field) in [("NewPlayer", "password"), ("PasswordChange", "new_password")] {
        let password = &mut schemas[name]["properties"][field];
        password["minLength"] = 8.into();
        password["maxLength"] = 256.into();
    }
}

/// A closed object cannot be joined with another, so each variant that wraps one becomes one object with its tag.
fn merge_variants(schemas: &mut Value, name: &str, tag: &str) {
    let mut variants = schemas[name]["oneOf"].take();
    for variant in variants.as_array_mut().into_iter().flatten() {
        let Some(inner) = variant.pointer("/allOf/0/$ref").and_then(Value::as_str) else { continue };
        let mut whole = schemas[inner.trim_start_matches(SCHEMAS)].clone();
        whole["properties"][tag] = variant["allOf"][1]["properties"][tag].take();
        let required = whole["required"].as_array().into_iter().flatten().cloned();
        whole["required"] = required.chain([tag.into()]).collect();
        *variant = whole;
    }
    schemas[name]["oneOf"] = variants;
}

/// Those of `all` the schemas that the socket's messages need.
pub(super) fn socket_schema(all: &Value) -> Value {
    let (mut used, mut wanted) = (BTreeMap::new(), vec!["Request".to_owned(), "Message".to_owned()]);
    while let Some(name) = wanted.pop() {
        if let std::collections::btree_map::Entry::Vacant(place) = used.entry(name) {
            let text = all[place.key()].to_string();
            wanted.extend(
                text.split(SCHEMAS).skip(1).filter_map(|rest| rest.split('"').next()).map(String::from),
            );
            place.insert(
                serde_json::from_str::<Value>(&text.replace(SCHEMAS, "#/$defs/")).unwrap_or_default(),
            );
        }
    }
    json!({
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Hexhall's WebSocket messages",
        "anyOf": [{"$ref": "#/$defs/Request"}, {"$ref": "#/$defs/Message"}],
        "$defs": used,
    })
}

/// An AsyncAPI description of the socket, from its JSON Schema.
pub(super) fn asyncapi(socket_schema: &Value) -> Value {
    let schemas = socket_schema["$defs"].to_string().replace("#/$defs/", SCHEMAS);
    let message = |name: &str, summary: &str| json!({"name": name, "summary": summary, "payload": {"$ref": format!("{SCHEMAS}{name}")}});
    let operation = |action: &str, name: &str| json!({"action": action, "channel": {"$ref": "#/channels/socket"}, "messages": [{"$ref": format!("#/channels/socket/messages/{name}")}]});
    json!({
        "asyncapi": "3.0.0",
        "info": {
            "title": "Hexhall's WebSocket",
            "version": "1",
            "description": "Each text message is one JSON object with a `type`. The operations are the server's.",
            "license": {"name": "MIT"},
        },
        "defaultContentType": "application/json",
        "channels": {"socket": {
            "address": "/api/v1/ws",
            "messages": {"Request": message("Request", "What a client asks"), "Message": message("Message", "What the server sends")},
        }},
        "operations": {"takeRequest": operation("receive", "Request"), "sendMessage": operation("send", "Message")},
        "components": {"schemas": serde_json::from_str::<Value>(&schemas).unwrap_or_default()},
    })
}
