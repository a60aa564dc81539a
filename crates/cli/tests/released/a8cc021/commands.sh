# The files that the examples name.
mkdir games
echo "(;FF[4]GM[11]SZ[5];B[c3];W[b4])" > game.sgf
echo 'https://hexworld.org/board/#5c1,a3:sd2:rw' > more.sgf
cp game.sgf games

# README.md
curl 'http://127.0.0.1:8080/api/v1/games?player=ann&kind=hex'

# rest.md
curl 'localhost:8080/api/v1/games?player=ann&kind=hex&status=finished&limit=5'
curl 'localhost:8080/api/v1/openings?size=11&moves=a2,swap'
curl -H "Authorization: Bearer $TOKEN" --data-binary @game.sgf localhost:8080/api/v1/import
hexhall import --server https://example.org --token "$TOKEN" games/ more.sgf
hexhall export --server https://example.org player=ann -o ann.ndjson
hexhall export --database sqlite://hexhall.db -o all.ndjson    # the host's: unlisted games too
for route in "games/$HEX" "games/$HEX?ply=0" "games/$HEX/moves" "games/$HEX/sgf" "games/$HEX/hexworld" "games/$CHEXS/pgn" \
  "games/$HEX/svg?ply=1" export players/ann players/ann/versus/bob 'leaderboard?kind=hex' openapi.json; do
  curl "localhost:8080/api/v1/$route"
done

# write-a-bot.md
curl http://127.0.0.1:8080/api/v1/analysis -H 'content-type: application/json' \
  -d '{"rules": {"kind": "chexs", "players": 2}, "moves": ["f4f5"]}'

# terminal.md
hexhall play --bot 2 < /dev/null
hexhall play --chexs 3 --clock 10+5 --name ann2 < /dev/null
hexhall play --list

# bots.md
printf 'boardsize 7\nplay b d4\ngenmove w\nshowboard\n' | hexhall engine --level 3

# operating.md
curl localhost:8080/healthz localhost:8080/readyz localhost:8080/metrics
hexhall health
hexhall backup monday.db
hexhall copy sqlite://hexhall.db sqlite://copy.db
hexhall admin ban bob
hexhall admin unban bob
hexhall admin reset-password bob
hexhall admin erase bob
hexhall admin delete-game "$HEX"
