SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
CREATE FUNCTION public.count_openings() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    INSERT INTO opening_counts AS counts
    SELECT size, substr(line, 1, 5 * ply), substr(line, 5 * ply + 1, 5),
           TG_ARGV[0]::BIGINT * count(*), TG_ARGV[0]::BIGINT * count(*) FILTER (WHERE winner = ply)
    FROM changed CROSS JOIN (VALUES (0), (1)) AS plies (ply) WHERE length(line) > 5 * ply
    GROUP BY 1, 2, 3 ORDER BY 1, 2, 3
    ON CONFLICT (size, prefix, next) DO UPDATE SET games = counts.games + excluded.games, wins = counts.wins + excluded.wins;
    RETURN NULL;
END $$;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE public._sqlx_migrations (
    version bigint NOT NULL,
    description text NOT NULL,
    installed_on timestamp with time zone DEFAULT now() NOT NULL,
    success boolean NOT NULL,
    checksum bytea NOT NULL,
    execution_time bigint NOT NULL
);
CREATE TABLE public.events (
    game bigint NOT NULL,
    n bigint NOT NULL,
    at bigint NOT NULL,
    author uuid,
    body text NOT NULL
);
CREATE TABLE public.games (
    key bigint NOT NULL,
    id uuid NOT NULL,
    code text NOT NULL,
    status text NOT NULL,
    kind text NOT NULL,
    size bigint,
    seats bigint NOT NULL,
    source text NOT NULL,
    rated bigint NOT NULL,
    listed bigint NOT NULL,
    creator uuid NOT NULL,
    nonce text,
    summary text NOT NULL
);
CREATE TABLE public.heads (
    game bigint NOT NULL,
    n bigint DEFAULT 0 NOT NULL,
    plies bigint DEFAULT 0 NOT NULL,
    turn bigint,
    due bigint
)
WITH (fillfactor='70');
CREATE TABLE public.meta (
    name text NOT NULL,
    number bigint,
    text text
);
CREATE TABLE public.nodes (
    id uuid NOT NULL,
    at bigint NOT NULL
);
CREATE TABLE public.notices (
    id bigint NOT NULL,
    at bigint NOT NULL,
    kind text NOT NULL,
    subject uuid NOT NULL
);
CREATE TABLE public.opening_counts (
    size bigint NOT NULL,
    prefix text NOT NULL COLLATE pg_catalog."C",
    next text NOT NULL COLLATE pg_catalog."C",
    games bigint NOT NULL,
    wins bigint NOT NULL
)
WITH (fillfactor='70');
CREATE TABLE public.openings (
    size bigint NOT NULL,
    line text NOT NULL COLLATE pg_catalog."C",
    game bigint NOT NULL,
    winner bigint NOT NULL
);
CREATE TABLE public.outages (
    began bigint NOT NULL,
    ended bigint NOT NULL
);
CREATE TABLE public.players (
    id uuid NOT NULL,
    name text NOT NULL,
    login text,
    shape text,
    password text,
    banned bigint DEFAULT 0 NOT NULL,
    created_at bigint NOT NULL
);
CREATE TABLE public.presence (
    game bigint NOT NULL,
    node uuid NOT NULL,
    seats bigint NOT NULL,
    watchers bigint NOT NULL
);
CREATE TABLE public.rating_points (
    player uuid NOT NULL,
    kind text NOT NULL,
    n bigint NOT NULL,
    game bigint NOT NULL,
    at bigint NOT NULL,
    rating double precision NOT NULL
);
CREATE TABLE public.ratings (
    player uuid NOT NULL,
    kind text NOT NULL,
    rating double precision NOT NULL,
    deviation double precision NOT NULL,
    games bigint NOT NULL
);
CREATE TABLE public.seats (
    game bigint NOT NULL,
    seat bigint NOT NULL,
    player uuid,
    name text,
    rank bigint,
    score bigint
);
CREATE TABLE public.tokens (
    hash bytea NOT NULL,
    player uuid NOT NULL,
    created_at bigint NOT NULL
);
INSERT INTO public._sqlx_migrations VALUES (1, 'hexhall', '2026-12-29 15:40:50.933986+00', true, '\x969fb796ab43214de0a15e9eab74c7a5c6c3d7c6a969d0bbfc3dd674ea5231c04672605ac65f77a0b720136ae184c61e', 53180835);
INSERT INTO public.events VALUES (1885925645959643088, 1, 1798558851203, NULL, '{"created":{"id":"01a2c276-2083-793f-acd0-0adecc7d1989","code":"27CGA4T2","rules":{"kind":"hex","size":3,"swap":"pieces","pass":false},"clock":null,"visibility":"public","rated":true,"shuffle":false,"creator":"01a2c276-1ff8-7688-8105-4de70725a0fe","seats":[{"person":"01a2c276-1ff8-7688-8105-4de70725a0fe"},null]}}');
INSERT INTO public.events VALUES (1885925645959643088, 2, 1798558851209, NULL, '{"joined":{"seat":1,"who":{"person":"01a2c276-2029-742b-98b0-09497809e00f"}}}');
INSERT INTO public.events VALUES (1885925645959643088, 3, 1798558851209, NULL, '{"started":{"seats":[{"person":"01a2c276-1ff8-7688-8105-4de70725a0fe"},{"person":"01a2c276-2029-742b-98b0-09497809e00f"}]}}');
INSERT INTO public.events VALUES (1885925645959643088, 4, 1798558851212, NULL, '{"moved":{"text":"a1"}}');
INSERT INTO public.events VALUES (1885925645959643088, 5, 1798558851214, NULL, '{"moved":{"text":"b1"}}');
INSERT INTO public.events VALUES (1885925645959643088, 6, 1798558851216, NULL, '{"moved":{"text":"a2"}}');
INSERT INTO public.events VALUES (1885925645959643088, 7, 1798558851217, NULL, '{"moved":{"text":"b2"}}');
INSERT INTO public.events VALUES (1885925645959643088, 8, 1798558851219, NULL, '{"moved":{"text":"a3"}}');
INSERT INTO public.events VALUES (1885925645959643088, 9, 1798558851219, NULL, '{"ended":{"result":{"reason":"connection","winner":0,"ranks":[1,2],"path":["a1","a2","a3"]},"clocks":[]}}');
INSERT INTO public.events VALUES (1885925645984808913, 1, 1798558851227, NULL, '{"created":{"id":"01a2c276-209b-793f-87d1-5415467fe3f6","code":"LPDSQ4F7","rules":{"kind":"hex","size":3,"swap":"pieces","pass":false},"clock":{"initial":2592000,"increment":5},"visibility":"public","rated":true,"shuffle":true,"creator":"01a2c276-2029-742b-98b0-09497809e00f","seats":[{"person":"01a2c276-2029-742b-98b0-09497809e00f"},null]}}');
INSERT INTO public.events VALUES (1885925645984808913, 2, 1798558851230, NULL, '{"joined":{"seat":1,"who":{"person":"01a2c276-2058-7555-83bf-ad4c89b364b8"}}}');
INSERT INTO public.events VALUES (1885925645984808913, 3, 1798558851230, NULL, '{"started":{"seats":[{"person":"01a2c276-2058-7555-83bf-ad4c89b364b8"},{"person":"01a2c276-2029-742b-98b0-09497809e00f"}]}}');
INSERT INTO public.events VALUES (1885925645984808913, 4, 1798558851232, NULL, '{"moved":{"text":"b2","clocks":[2592004998,2592000000]}}');
INSERT INTO public.events VALUES (1885925645984808913, 5, 1798558851234, NULL, '{"moved":{"text":"swap","clocks":[2592004998,2592004998]}}');
INSERT INTO public.events VALUES (1885925645984808913, 6, 1798558851235, NULL, '{"ended":{"result":{"reason":"resignation","winner":1,"ranks":[2,1]},"clocks":[2592004997,2592004998]}}');
INSERT INTO public.events VALUES (1885925645996343250, 1, 1798558851238, NULL, '{"created":{"id":"01a2c276-20a6-793f-a0d2-ef268bea1e52","code":"W9WVYVM2","rules":{"kind":"hex","size":3,"swap":"sides","pass":true},"clock":null,"visibility":"unlisted","rated":false,"shuffle":false,"creator":"01a2c276-2060-728f-a5a5-ddee6d8350ae","seats":[{"person":"01a2c276-2060-728f-a5a5-ddee6d8350ae"},null]}}');
INSERT INTO public.events VALUES (1885925645996343250, 2, 1798558851240, NULL, '{"joined":{"seat":1,"who":{"person":"01a2c276-206d-71db-9758-dedb5a32554f"}}}');
INSERT INTO public.events VALUES (1885925645996343250, 3, 1798558851240, NULL, '{"started":{"seats":[{"person":"01a2c276-2060-728f-a5a5-ddee6d8350ae"},{"person":"01a2c276-206d-71db-9758-dedb5a32554f"}]}}');
INSERT INTO public.events VALUES (1885925645996343250, 4, 1798558851243, NULL, '{"moved":{"text":"a2"}}');
INSERT INTO public.events VALUES (1885925645996343250, 5, 1798558851245, NULL, '{"moved":{"text":"swap"}}');
INSERT INTO public.events VALUES (1885925645996343250, 6, 1798558851246, NULL, '{"moved":{"text":"pass"}}');
INSERT INTO public.events VALUES (1885925645996343250, 7, 1798558851248, NULL, '{"moved":{"text":"b2"}}');
INSERT INTO public.events VALUES (1885925645996343250, 8, 1798558851249, NULL, '{"ended":{"result":{"reason":"resignation","winner":0,"ranks":[1,2]},"clocks":[]}}');
INSERT INTO public.events VALUES (1885925645996343250, 9, 1798558851250, NULL, '{"offered":{"seat":0,"what":"rematch"}}');
INSERT INTO public.events VALUES (1885925645996343250, 10, 1798558851252, NULL, '{"offered":{"seat":1,"what":"rematch"}}');
INSERT INTO public.events VALUES (1885925645996343250, 11, 1798558851252, NULL, '{"rematch":{"next":"01a2c276-20b4-793f-8cd3-22acebb68f4e"}}');
INSERT INTO public.events VALUES (1885925646011023315, 1, 1798558851252, NULL, '{"created":{"id":"01a2c276-20b4-793f-8cd3-22acebb68f4e","code":"K29NYCX7","rules":{"kind":"hex","size":3,"swap":"sides","pass":true},"clock":null,"visibility":"unlisted","rated":false,"shuffle":false,"creator":"01a2c276-2060-728f-a5a5-ddee6d8350ae","seats":[{"person":"01a2c276-206d-71db-9758-dedb5a32554f"},{"person":"01a2c276-2060-728f-a5a5-ddee6d8350ae"}]}}');
INSERT INTO public.events VALUES (1885925646011023315, 2, 1798558851252, NULL, '{"started":{"seats":[{"person":"01a2c276-206d-71db-9758-dedb5a32554f"},{"person":"01a2c276-2060-728f-a5a5-ddee6d8350ae"}]}}');
INSERT INTO public.events VALUES (1885925646014169044, 1, 1798558851255, NULL, '{"created":{"id":"01a2c276-20b7-793f-8ad4-318dd400c5bd","code":"WGFUD69P","rules":{"kind":"hex","size":3,"swap":"none","pass":false},"clock":{"initial":1,"increment":0},"visibility":"public","rated":false,"shuffle":false,"creator":"01a2c276-1ff8-7688-8105-4de70725a0fe","seats":[{"person":"01a2c276-1ff8-7688-8105-4de70725a0fe"},null]}}');
INSERT INTO public.events VALUES (1885925646014169044, 2, 1798558851257, NULL, '{"joined":{"seat":1,"who":{"person":"01a2c276-2060-728f-a5a5-ddee6d8350ae"}}}');
INSERT INTO public.events VALUES (1885925646014169044, 3, 1798558851257, NULL, '{"started":{"seats":[{"person":"01a2c276-1ff8-7688-8105-4de70725a0fe"},{"person":"01a2c276-2060-728f-a5a5-ddee6d8350ae"}]}}');
INSERT INTO public.events VALUES (1885925646014169044, 4, 1798558851260, NULL, '{"moved":{"text":"a1","clocks":[997,1000]}}');
INSERT INTO public.events VALUES (1885925646014169044, 5, 1798558851261, NULL, '{"moved":{"text":"b2","clocks":[997,999]}}');
INSERT INTO public.events VALUES (1885925646014169044, 6, 1798558852259, NULL, '{"ended":{"result":{"reason":"timeout","winner":1,"ranks":[2,1]},"clocks":[0,999]}}');
INSERT INTO public.events VALUES (1885925648119709653, 1, 1798558853263, NULL, '{"created":{"id":"01a2c276-288f-793f-93d5-582feeaa443f","code":"YLUHVQWN","rules":{"kind":"hex","size":3,"swap":"pieces","pass":false},"clock":null,"visibility":"public","rated":false,"shuffle":false,"creator":"01a2c276-206d-71db-9758-dedb5a32554f","seats":[{"person":"01a2c276-206d-71db-9758-dedb5a32554f"},null]}}');
INSERT INTO public.events VALUES (1885925648119709653, 2, 1798558853266, NULL, '{"ended":{"result":null,"clocks":[]}}');
INSERT INTO public.events VALUES (1885925648127049686, 1, 1798558853270, NULL, '{"created":{"id":"01a2c276-2896-793f-8fd6-48b258dd1af3","code":"9P9G86R6","rules":{"kind":"hex","size":3,"swap":"pieces","pass":false},"clock":null,"visibility":"public","rated":false,"shuffle":false,"creator":"01a2c276-206d-71db-9758-dedb5a32554f","seats":[{"person":"01a2c276-206d-71db-9758-dedb5a32554f"},null]}}');
INSERT INTO public.events VALUES (1885925648127049686, 2, 1798558853273, NULL, '{"joined":{"seat":1,"who":{"person":"01a2c276-2073-7785-9a73-d3a71e983376"}}}');
INSERT INTO public.events VALUES (1885925648127049686, 3, 1798558853273, NULL, '{"started":{"seats":[{"person":"01a2c276-206d-71db-9758-dedb5a32554f"},{"person":"01a2c276-2073-7785-9a73-d3a71e983376"}]}}');
INSERT INTO public.events VALUES (1885925648127049686, 4, 1798558853280, NULL, '{"moved":{"text":"c3"}}');
INSERT INTO public.events VALUES (1885925648127049686, 5, 1798558853281, NULL, '{"offered":{"seat":0,"what":"abort"}}');
INSERT INTO public.events VALUES (1885925648127049686, 6, 1798558853282, NULL, '{"offered":{"seat":1,"what":"abort"}}');
INSERT INTO public.events VALUES (1885925648127049686, 7, 1798558853282, NULL, '{"ended":{"result":null,"clocks":[]}}');
INSERT INTO public.events VALUES (1885925648142778327, 1, 1798558853285, NULL, '{"created":{"id":"01a2c276-28a5-793f-85d7-6280d9a77201","code":"XGP537T3","rules":{"kind":"hex","size":3,"swap":"pieces","pass":false},"clock":null,"visibility":"public","rated":false,"shuffle":false,"creator":"01a2c276-1ff8-7688-8105-4de70725a0fe","seats":[{"person":"01a2c276-1ff8-7688-8105-4de70725a0fe"},null]}}');
INSERT INTO public.events VALUES (1885925649501732837, 1, 1798558854581, NULL, '{"created":{"id":"01a2c276-2db5-793f-aae5-67bb22c58aa5","code":"5KGDPPB8","rules":{"kind":"hex","size":7,"swap":"sides","pass":false},"clock":null,"visibility":"public","rated":false,"shuffle":false,"creator":"01a2c276-1ff8-7688-8105-4de70725a0fe","seats":[null,null],"imported":{"date":null,"moves":["c3","swap","b4"],"times":[],"result":null}}}');
INSERT INTO public.events VALUES (1885925648145924056, 1, 1798558853288, NULL, '{"created":{"id":"01a2c276-28a8-793f-94d8-6d5e4f2a11fc","code":"RZGZUQ52","rules":{"kind":"chexs","players":6},"start":{"kind":"chexs","players":6,"setup":{"turn":0,"quiet":0,"armies":[{"owner":0,"pieces":{"f1":"P","g1":"R","g2":"P","h1":"B","h2":"N","h3":"P","i1":"K","i2":"Q","i3":"P","i4":"P","k1":"B","k2":"N","k3":"P","l1":"R","l2":"P","m1":"P"},"unmoved":["f1","g2","h3","i3","i4","k3","l2","m1"],"double_stepped":null,"checked_by":[],"contested":false},{"owner":1,"pieces":{"a1":"K","a2":"B","a3":"R","a4":"P","b1":"B","b2":"Q","b3":"N","b4":"P","c1":"R","c2":"N","c3":"P","c4":"P","d1":"P","d2":"P","d3":"P","d4":"P"},"unmoved":["a4","b4","c3","c4","d1","d2","d3","d4"],"double_stepped":null,"checked_by":[],"contested":false},{"owner":2,"pieces":{"a6":"P","a7":"R","a8":"B","a9":"K","b10":"B","b7":"P","b8":"N","b9":"Q","c10":"N","c11":"R","c8":"P","c9":"P","d10":"P","d11":"P","d12":"P","d9":"P"},"unmoved":["a6","b7","c8","c9","d10","d11","d12","d9"],"double_stepped":null,"checked_by":[],"contested":false},{"owner":3,"pieces":{"f14":"P","g14":"P","g15":"R","h14":"P","h15":"N","h16":"B","i14":"P","i15":"P","i16":"Q","i17":"K","k14":"P","k15":"N","k16":"B","l14":"P","l15":"R","m14":"P"},"unmoved":["f14","g14","h14","i14","i15","k14","l14","m14"],"double_stepped":null,"checked_by":[],"contested":false},{"owner":4,"pieces":{"o10":"P","o11":"P","o12":"P","o9":"P","p10":"N","p11":"R","p8":"P","p9":"P","q10":"B","q7":"P","q8":"N","q9":"Q","r6":"P","r7":"R","r8":"B","r9":"K"},"unmoved":["o10","o11","o12","o9","p8","p9","q7","r6"],"double_stepped":null,"checked_by":[],"contested":false},{"owner":5,"pieces":{"o1":"P","o2":"P","o3":"P","o4":"P","p1":"R","p2":"N","p3":"P","p4":"P","q1":"B","q2":"Q","q3":"N","q4":"P","r1":"K","r2":"B","r3":"R","r4":"P"},"unmoved":["o1","o2","o3","o4","p3","p4","q4","r4"],"double_stepped":null,"checked_by":[],"contested":false}]}},"clock":null,"visibility":"public","rated":false,"shuffle":false,"creator":"01a2c276-2060-728f-a5a5-ddee6d8350ae","seats":[{"person":"01a2c276-2060-728f-a5a5-ddee6d8350ae"},null,null,null,null,null]}}');
INSERT INTO public.events VALUES (1885925648145924056, 2, 1798558853294, NULL, '{"joined":{"seat":1,"who":{"person":"01a2c276-2073-7785-9a73-d3a71e983376"}}}');
INSERT INTO public.events VALUES (1885925648145924056, 3, 1798558853297, NULL, '{"left":{"seat":1,"who":{"person":"01a2c276-2073-7785-9a73-d3a71e983376"}}}');
INSERT INTO public.events VALUES (1885925648145924056, 4, 1798558853299, NULL, '{"joined":{"seat":1,"who":{"bot":1}}}');
INSERT INTO public.events VALUES (1885925648160604121, 1, 1798558853302, NULL, '{"created":{"id":"01a2c276-28b6-793f-a3d9-fb6d1d96a7d0","code":"S9UR7UNJ","rules":{"kind":"hex","size":3,"swap":"pieces","pass":false},"clock":{"initial":2592000,"increment":5},"visibility":"public","rated":true,"shuffle":false,"creator":"01a2c276-1ff8-7688-8105-4de70725a0fe","seats":[{"person":"01a2c276-1ff8-7688-8105-4de70725a0fe"},null]}}');
INSERT INTO public.events VALUES (1885925648160604121, 2, 1798558853305, NULL, '{"joined":{"seat":1,"who":{"person":"01a2c276-2029-742b-98b0-09497809e00f"}}}');
INSERT INTO public.events VALUES (1885925648160604121, 3, 1798558853305, NULL, '{"started":{"seats":[{"person":"01a2c276-1ff8-7688-8105-4de70725a0fe"},{"person":"01a2c276-2029-742b-98b0-09497809e00f"}]}}');
INSERT INTO public.events VALUES (1885925648160604121, 4, 1798558853307, NULL, '{"moved":{"text":"b2","clocks":[2592004998,2592000000]}}');
INSERT INTO public.events VALUES (1885925648167944154, 1, 1798558853309, NULL, '{"created":{"id":"01a2c276-28bd-793f-9fda-8367ab306f04","code":"R2BK9KKS","rules":{"kind":"hex","size":19,"swap":"pieces","pass":false},"clock":{"per_move":86400},"visibility":"public","rated":false,"shuffle":false,"creator":"01a2c276-2058-7555-83bf-ad4c89b364b8","seats":[{"person":"01a2c276-2058-7555-83bf-ad4c89b364b8"},null]}}');
INSERT INTO public.events VALUES (1885925648167944154, 2, 1798558853311, NULL, '{"joined":{"seat":1,"who":{"person":"01a2c276-2060-728f-a5a5-ddee6d8350ae"}}}');
INSERT INTO public.events VALUES (1885925648167944154, 3, 1798558853311, NULL, '{"started":{"seats":[{"person":"01a2c276-2058-7555-83bf-ad4c89b364b8"},{"person":"01a2c276-2060-728f-a5a5-ddee6d8350ae"}]}}');
INSERT INTO public.events VALUES (1885925648167944154, 4, 1798558853313, NULL, '{"moved":{"text":"a1","clocks":[86400000,86400000]}}');
INSERT INTO public.events VALUES (1885925648167944154, 5, 1798558853315, NULL, '{"moved":{"text":"b1","clocks":[86400000,86400000]}}');
INSERT INTO public.events VALUES (1885925648175284187, 1, 1798558853316, NULL, '{"created":{"id":"01a2c276-28c4-793f-96db-5a4779685284","code":"Z6A2746N","rules":{"kind":"hex","size":3,"swap":"pieces","pass":false},"clock":null,"visibility":"public","rated":false,"shuffle":false,"creator":"01a2c276-1ff8-7688-8105-4de70725a0fe","seats":[{"person":"01a2c276-1ff8-7688-8105-4de70725a0fe"},null]}}');
INSERT INTO public.events VALUES (1885925648175284187, 2, 1798558853318, NULL, '{"joined":{"seat":1,"who":{"person":"01a2c276-207e-7653-96ce-703542d5fbec"}}}');
INSERT INTO public.events VALUES (1885925648175284187, 3, 1798558853318, NULL, '{"started":{"seats":[{"person":"01a2c276-1ff8-7688-8105-4de70725a0fe"},{"person":"01a2c276-207e-7653-96ce-703542d5fbec"}]}}');
INSERT INTO public.events VALUES (1885925648175284187, 4, 1798558853320, NULL, '{"moved":{"text":"a1"}}');
INSERT INTO public.events VALUES (1885925648175284187, 5, 1798558853322, NULL, '{"moved":{"text":"b1"}}');
INSERT INTO public.events VALUES (1885925648175284187, 6, 1798558853323, NULL, '{"moved":{"text":"c1"}}');
INSERT INTO public.events VALUES (1885925648175284187, 7, 1798558853324, NULL, '{"offered":{"seat":0,"what":"takeback"}}');
INSERT INTO public.events VALUES (1885925648175284187, 8, 1798558853325, NULL, '{"offered":{"seat":1,"what":"takeback"}}');
INSERT INTO public.events VALUES (1885925648175284187, 9, 1798558853325, NULL, '{"took_back":{"plies":2,"clocks":[]}}');
INSERT INTO public.events VALUES (1885925648175284187, 10, 1798558853326, '01a2c276-1ff8-7688-8105-4de70725a0fe', '{"said":{"channel":"players","text":"good luck, \"hal\" 🍀"}}');
INSERT INTO public.events VALUES (1885925648175284187, 12, 1798558853328, '01a2c276-2073-7785-9a73-d3a71e983376', '{"said":{"channel":"watchers","text":"from a watcher"}}');
INSERT INTO public.events VALUES (1885925648175284187, 13, 1798558853329, NULL, '{"ended":{"result":{"reason":"resignation","winner":0,"ranks":[1,2]},"clocks":[]}}');
INSERT INTO public.events VALUES (1885925648191012828, 1, 1798558853331, NULL, '{"created":{"id":"01a2c276-28d3-793f-bedc-fd309bc560b8","code":"ENUSF3DL","rules":{"kind":"hex","size":3,"swap":"pieces","pass":false},"clock":null,"visibility":"public","rated":false,"shuffle":false,"creator":"01a2c276-2029-742b-98b0-09497809e00f","seats":[{"person":"01a2c276-2029-742b-98b0-09497809e00f"},null]}}');
INSERT INTO public.events VALUES (1885925648191012828, 2, 1798558853333, NULL, '{"joined":{"seat":1,"who":{"person":"01a2c276-206d-71db-9758-dedb5a32554f"}}}');
INSERT INTO public.events VALUES (1885925648191012828, 3, 1798558853333, NULL, '{"started":{"seats":[{"person":"01a2c276-2029-742b-98b0-09497809e00f"},{"person":"01a2c276-206d-71db-9758-dedb5a32554f"}]}}');
INSERT INTO public.events VALUES (1885925648191012828, 4, 1798558853336, NULL, '{"moved":{"text":"c1"}}');
INSERT INTO public.events VALUES (1885925648191012828, 5, 1798558853337, NULL, '{"offered":{"seat":1,"what":"abort"}}');
INSERT INTO public.events VALUES (1885925648191012828, 6, 1798558853337, NULL, '{"declined":{"seat":0,"what":"abort"}}');
INSERT INTO public.events VALUES (1885925648191012828, 7, 1798558853339, NULL, '{"offered":{"seat":0,"what":"takeback"}}');
INSERT INTO public.events VALUES (1885925648200450013, 1, 1798558853340, NULL, '{"created":{"id":"01a2c276-28dc-793f-b4dd-e83250c0e782","code":"6MS8CDN4","rules":{"kind":"hex","size":5,"swap":"pieces","pass":false},"clock":null,"visibility":"public","rated":false,"shuffle":false,"creator":"01a2c276-2073-7785-9a73-d3a71e983376","seats":[{"person":"01a2c276-2073-7785-9a73-d3a71e983376"},null]}}');
INSERT INTO public.events VALUES (1885925648200450013, 2, 1798558853342, NULL, '{"joined":{"seat":1,"who":{"bot":1}}}');
INSERT INTO public.events VALUES (1885925648200450013, 3, 1798558853342, NULL, '{"started":{"seats":[{"person":"01a2c276-2073-7785-9a73-d3a71e983376"},{"bot":1}]}}');
INSERT INTO public.events VALUES (1885925648200450013, 4, 1798558853343, NULL, '{"moved":{"text":"a1"}}');
INSERT INTO public.events VALUES (1885925648200450013, 5, 1798558853344, NULL, '{"moved":{"text":"b4"}}');
INSERT INTO public.events VALUES (1885925648205692894, 1, 1798558853345, NULL, '{"created":{"id":"01a2c276-28e1-793f-95de-40c3b1e62114","code":"6WQBAP69","rules":{"kind":"hex","size":3,"swap":"pieces","pass":false},"clock":null,"visibility":"public","rated":false,"shuffle":false,"creator":"01a2c276-2078-77b4-a080-cdbfb69ffce6","seats":[{"person":"01a2c276-2078-77b4-a080-cdbfb69ffce6"},null]}}');
INSERT INTO public.events VALUES (1885925648205692894, 2, 1798558853348, NULL, '{"joined":{"seat":1,"who":{"person":"01a2c276-2073-7785-9a73-d3a71e983376"}}}');
INSERT INTO public.events VALUES (1885925648205692894, 3, 1798558853348, NULL, '{"started":{"seats":[{"person":"01a2c276-2078-77b4-a080-cdbfb69ffce6"},{"person":"01a2c276-2073-7785-9a73-d3a71e983376"}]}}');
INSERT INTO public.events VALUES (1885925648205692894, 4, 1798558853350, NULL, '{"moved":{"text":"b2"}}');
INSERT INTO public.events VALUES (1885925648205692894, 5, 1798558853351, NULL, '{"ended":{"result":{"reason":"resignation","winner":1,"ranks":[2,1]},"clocks":[]}}');
INSERT INTO public.events VALUES (1885925648175284187, 11, 1798558853327, NULL, '"erased"');
INSERT INTO public.events VALUES (1885925648215130079, 1, 1798558853354, NULL, '{"created":{"id":"01a2c276-28ea-793f-84df-87f1ed524ad6","code":"8GGW3MY7","rules":{"kind":"chexs","players":3},"start":{"kind":"chexs","players":3,"setup":{"turn":0,"quiet":0,"armies":[{"owner":0,"pieces":{"c1":"P","d1":"R","d2":"P","e1":"B","e2":"N","e3":"P","f1":"K","f2":"Q","f3":"P","f4":"P","g1":"B","g2":"N","g3":"P","h1":"R","h2":"P","i1":"P"},"unmoved":["c1","d2","e3","f3","f4","g3","h2","i1"],"double_stepped":null,"checked_by":[],"contested":false},{"owner":1,"pieces":{"a3":"P","a4":"R","a5":"B","a6":"K","b4":"P","b5":"N","b6":"Q","b7":"B","c5":"P","c6":"P","c7":"N","c8":"R","d6":"P","d7":"P","d8":"P","d9":"P"},"unmoved":["a3","b4","c5","c6","d6","d7","d8","d9"],"double_stepped":null,"checked_by":[],"contested":false},{"owner":2,"pieces":{"h6":"P","h7":"P","h8":"P","h9":"P","i5":"P","i6":"P","i7":"N","i8":"R","k4":"P","k5":"N","k6":"Q","k7":"B","l3":"P","l4":"R","l5":"B","l6":"K"},"unmoved":["h6","h7","h8","h9","i5","i6","k4","l3"],"double_stepped":null,"checked_by":[],"contested":false}]}},"clock":null,"visibility":"public","rated":true,"shuffle":false,"creator":"01a2c276-1ff8-7688-8105-4de70725a0fe","seats":[{"person":"01a2c276-1ff8-7688-8105-4de70725a0fe"},null,null]}}');
INSERT INTO public.events VALUES (1885925648215130079, 2, 1798558853357, NULL, '{"joined":{"seat":1,"who":{"person":"01a2c276-2029-742b-98b0-09497809e00f"}}}');
INSERT INTO public.events VALUES (1885925648215130079, 3, 1798558853359, NULL, '{"joined":{"seat":2,"who":{"person":"01a2c276-2058-7555-83bf-ad4c89b364b8"}}}');
INSERT INTO public.events VALUES (1885925648215130079, 4, 1798558853359, NULL, '{"started":{"seats":[{"person":"01a2c276-1ff8-7688-8105-4de70725a0fe"},{"person":"01a2c276-2029-742b-98b0-09497809e00f"},{"person":"01a2c276-2058-7555-83bf-ad4c89b364b8"}]}}');
INSERT INTO public.events VALUES (1885925648215130079, 5, 1798558853362, NULL, '{"moved":{"text":"c1c2"}}');
INSERT INTO public.events VALUES (1885925648215130079, 6, 1798558853364, NULL, '{"moved":{"text":"a3b3"}}');
INSERT INTO public.events VALUES (1885925648215130079, 7, 1798558853366, NULL, '{"moved":{"text":"h6g6"}}');
INSERT INTO public.events VALUES (1885925648215130079, 8, 1798558853368, NULL, '{"moved":{"text":"c2c3"}}');
INSERT INTO public.events VALUES (1885925648215130079, 9, 1798558853369, NULL, '{"moved":{"text":"resign:1"}}');
INSERT INTO public.events VALUES (1885925648215130079, 10, 1798558853370, NULL, '{"offered":{"seat":0,"what":"draw"}}');
INSERT INTO public.events VALUES (1885925648215130079, 11, 1798558853372, NULL, '{"offered":{"seat":2,"what":"draw"}}');
INSERT INTO public.events VALUES (1885925648215130079, 12, 1798558853372, NULL, '{"ended":{"result":{"reason":"agreement","winner":null,"ranks":[1,3,1]},"clocks":[]}}');
INSERT INTO public.events VALUES (1885925648238198752, 1, 1798558853376, NULL, '{"created":{"id":"01a2c276-2900-793f-bbe0-510f1f16e1d7","code":"5PDQ5L53","rules":{"kind":"chexs","players":4},"start":{"kind":"chexs","players":4,"setup":{"turn":0,"quiet":0,"armies":[{"owner":0,"pieces":{"f1":"P","g1":"R","g2":"P","h1":"B","h2":"N","h3":"P","i1":"K","i2":"Q","i3":"P","i4":"P","k1":"B","k2":"N","k3":"P","l1":"R","l2":"P","m1":"P"},"unmoved":["f1","g2","h3","i3","i4","k3","l2","m1"],"double_stepped":null,"checked_by":[],"contested":false},{"owner":1,"pieces":{"a1":"K","a2":"B","a3":"R","a4":"P","b1":"B","b2":"Q","b3":"N","b4":"P","c1":"R","c2":"N","c3":"P","c4":"P","d1":"P","d2":"P","d3":"P","d4":"P"},"unmoved":["a4","b4","c3","c4","d1","d2","d3","d4"],"double_stepped":null,"checked_by":[],"contested":false},{"owner":2,"pieces":{"f14":"P","g14":"P","g15":"R","h14":"P","h15":"N","h16":"B","i14":"P","i15":"P","i16":"Q","i17":"K","k14":"P","k15":"N","k16":"B","l14":"P","l15":"R","m14":"P"},"unmoved":["f14","g14","h14","i14","i15","k14","l14","m14"],"double_stepped":null,"checked_by":[],"contested":false},{"owner":3,"pieces":{"o10":"P","o11":"P","o12":"P","o9":"P","p10":"N","p11":"R","p8":"P","p9":"P","q10":"B","q7":"P","q8":"N","q9":"Q","r6":"P","r7":"R","r8":"B","r9":"K"},"unmoved":["o10","o11","o12","o9","p8","p9","q7","r6"],"double_stepped":null,"checked_by":[],"contested":false}]}},"clock":{"initial":2592000,"increment":5},"visibility":"public","rated":false,"shuffle":false,"creator":"01a2c276-2060-728f-a5a5-ddee6d8350ae","seats":[{"person":"01a2c276-2060-728f-a5a5-ddee6d8350ae"},null,null,null]}}');
INSERT INTO public.events VALUES (1885925648238198752, 2, 1798558853380, NULL, '{"joined":{"seat":1,"who":{"person":"01a2c276-206d-71db-9758-dedb5a32554f"}}}');
INSERT INTO public.events VALUES (1885925648238198752, 3, 1798558853383, NULL, '{"joined":{"seat":2,"who":{"person":"01a2c276-2073-7785-9a73-d3a71e983376"}}}');
INSERT INTO public.events VALUES (1885925648238198752, 4, 1798558853386, NULL, '{"joined":{"seat":3,"who":{"person":"01a2c276-1ff8-7688-8105-4de70725a0fe"}}}');
INSERT INTO public.events VALUES (1885925648238198752, 5, 1798558853386, NULL, '{"started":{"seats":[{"person":"01a2c276-2060-728f-a5a5-ddee6d8350ae"},{"person":"01a2c276-206d-71db-9758-dedb5a32554f"},{"person":"01a2c276-2073-7785-9a73-d3a71e983376"},{"person":"01a2c276-1ff8-7688-8105-4de70725a0fe"}]}}');
INSERT INTO public.events VALUES (1885925648238198752, 6, 1798558853390, NULL, '{"moved":{"text":"f1f2","clocks":[2592004996,2592000000,2592000000,2592000000]}}');
INSERT INTO public.events VALUES (1885925648238198752, 7, 1798558853392, NULL, '{"moved":{"text":"a4b5","clocks":[2592004996,2592004998,2592000000,2592000000]}}');
INSERT INTO public.events VALUES (1885925648238198752, 8, 1798558853394, NULL, '{"moved":{"text":"f14f13","clocks":[2592004996,2592004998,2592004998,2592000000]}}');
INSERT INTO public.events VALUES (1885925648238198752, 9, 1798558853397, NULL, '{"moved":{"text":"o9n9","clocks":[2592004996,2592004998,2592004998,2592004997]}}');
INSERT INTO public.events VALUES (1885925648238198752, 10, 1798558853399, NULL, '{"moved":{"text":"f2f3","clocks":[2592009994,2592004998,2592004998,2592004997]}}');
INSERT INTO public.events VALUES (1885925648238198752, 11, 1798558853400, NULL, '{"moved":{"text":"resign:2","clocks":[2592009994,2592004997,2592004998,2592004997]}}');
INSERT INTO public.events VALUES (1885925648266510305, 1, 1798558853403, NULL, '{"created":{"id":"01a2c276-291b-793f-b0e1-7c1b05bb0b21","code":"4YVW8X2W","rules":{"kind":"chexs","players":2,"setup":{"turn":1,"quiet":0,"armies":[{"owner":0,"pieces":{"c1":"P","d1":"R","f1":"K"},"unmoved":["c1"],"double_stepped":null,"checked_by":[],"contested":false},{"owner":1,"pieces":{"f11":"K","g8":"N"},"unmoved":[],"double_stepped":null,"checked_by":[],"contested":false}]}},"clock":null,"visibility":"public","rated":false,"shuffle":false,"creator":"01a2c276-2058-7555-83bf-ad4c89b364b8","seats":[{"person":"01a2c276-2058-7555-83bf-ad4c89b364b8"},null]}}');
INSERT INTO public.events VALUES (1885925648266510305, 2, 1798558853406, NULL, '{"joined":{"seat":1,"who":{"person":"01a2c276-206d-71db-9758-dedb5a32554f"}}}');
INSERT INTO public.events VALUES (1885925648266510305, 3, 1798558853406, NULL, '{"started":{"seats":[{"person":"01a2c276-2058-7555-83bf-ad4c89b364b8"},{"person":"01a2c276-206d-71db-9758-dedb5a32554f"}]}}');
INSERT INTO public.events VALUES (1885925648266510305, 4, 1798558853409, NULL, '{"moved":{"text":"f11e10"}}');
INSERT INTO public.events VALUES (1885925648266510305, 5, 1798558853410, NULL, '{"moved":{"text":"c1c2"}}');
INSERT INTO public.events VALUES (1885925649491247075, 1, 1798558854571, NULL, '{"created":{"id":"01a2c276-2dab-793f-8ae3-d6a71ea1e134","code":"BND4TDJQ","rules":{"kind":"hex","size":5,"swap":"pieces","pass":false},"clock":{"initial":60,"increment":2},"visibility":"public","rated":false,"shuffle":false,"creator":"01a2c276-1ff8-7688-8105-4de70725a0fe","seats":[{"named":"Zoë"},{"named":"李雷"}],"imported":{"date":"2009-01-31T00:00:00.000Z","moves":["a3","swap","d2"],"times":[[null,60000],[null,58500],[null,null]],"result":{"reason":"resignation","winner":0,"ranks":[1,2]}}}}');
INSERT INTO public.events VALUES (1885925649497538532, 1, 1798558854577, NULL, '{"created":{"id":"01a2c276-2db1-793f-89e4-d7102e9c91e5","code":"NQRY6THJ","rules":{"kind":"hex","size":2,"swap":"pieces","pass":false},"clock":null,"visibility":"public","rated":false,"shuffle":false,"creator":"01a2c276-1ff8-7688-8105-4de70725a0fe","seats":[null,null],"imported":{"date":null,"moves":["a1","b1","a2"],"times":[],"result":{"reason":"connection","winner":0,"ranks":[1,2],"path":["a1","a2"]}}}}');
INSERT INTO public.events VALUES (1885925649504878566, 1, 1798558854584, NULL, '{"created":{"id":"01a2c276-2db8-793f-bce6-c8aaf01ece9b","code":"AXGCYVTF","rules":{"kind":"chexs","players":3},"start":{"kind":"chexs","players":3,"setup":{"turn":0,"quiet":0,"armies":[{"owner":0,"pieces":{"c1":"P","d1":"R","d2":"P","e1":"B","e2":"N","e3":"P","f1":"K","f2":"Q","f3":"P","f4":"P","g1":"B","g2":"N","g3":"P","h1":"R","h2":"P","i1":"P"},"unmoved":["c1","d2","e3","f3","f4","g3","h2","i1"],"double_stepped":null,"checked_by":[],"contested":false},{"owner":1,"pieces":{"a3":"P","a4":"R","a5":"B","a6":"K","b4":"P","b5":"N","b6":"Q","b7":"B","c5":"P","c6":"P","c7":"N","c8":"R","d6":"P","d7":"P","d8":"P","d9":"P"},"unmoved":["a3","b4","c5","c6","d6","d7","d8","d9"],"double_stepped":null,"checked_by":[],"contested":false},{"owner":2,"pieces":{"h6":"P","h7":"P","h8":"P","h9":"P","i5":"P","i6":"P","i7":"N","i8":"R","k4":"P","k5":"N","k6":"Q","k7":"B","l3":"P","l4":"R","l5":"B","l6":"K"},"unmoved":["h6","h7","h8","h9","i5","i6","k4","l3"],"double_stepped":null,"checked_by":[],"contested":false}]}},"clock":null,"visibility":"public","rated":false,"shuffle":false,"creator":"01a2c276-1ff8-7688-8105-4de70725a0fe","seats":[{"named":"Zoë"},null,null],"imported":{"date":null,"moves":["e2f5"],"times":[],"result":null}}}');
INSERT INTO public.events VALUES (1885925649510121447, 1, 1798558854589, NULL, '{"created":{"id":"01a2c276-2dbd-793f-97e7-48493cd98fc1","code":"95RFB3LG","rules":{"kind":"chexs","players":2,"setup":{"turn":1,"quiet":0,"armies":[{"owner":0,"pieces":{"c1":"P","d1":"R","f1":"K"},"unmoved":["c1"],"double_stepped":null,"checked_by":[],"contested":false},{"owner":1,"pieces":{"f11":"K","g8":"N"},"unmoved":[],"double_stepped":null,"checked_by":[],"contested":false}]}},"clock":null,"visibility":"public","rated":false,"shuffle":false,"creator":"01a2c276-1ff8-7688-8105-4de70725a0fe","seats":[null,null],"imported":{"date":null,"moves":["f11f10"],"times":[],"result":{"reason":"agreement","winner":null,"ranks":[1,1]}}}}');
INSERT INTO public.events VALUES (1885925649527333321, 1, 1798558854605, NULL, '{"created":{"id":"01a2c276-2dcd-7fe1-aec9-a0a41658cee0","code":"3GMNKR5U","rules":{"kind":"hex","size":5,"swap":"pieces","pass":false},"clock":{"initial":60,"increment":2},"visibility":"public","rated":false,"shuffle":false,"creator":null,"seats":[{"named":"Zoë"},{"named":"李雷"}],"imported":{"date":"2009-01-31T00:00:00.000Z","moves":["a3","swap","d2"],"times":[[null,60000],[null,58500],[null,null]],"result":{"reason":"resignation","winner":0,"ranks":[1,2]}}}}');
INSERT INTO public.games VALUES (1885925645959643088, '01a2c276-2083-793f-acd0-0adecc7d1989', '27CGA4T2', 'finished', 'hex', 3, 2, 'played', 1, 1, '01a2c276-1ff8-7688-8105-4de70725a0fe', NULL, '{"id":"01a2c276-2083-793f-acd0-0adecc7d1989","code":"27CGA4T2","status":"finished","rules":{"kind":"hex","size":3,"swap":"pieces","pass":false},"clock":null,"visibility":"public","rated":true,"source":"played","creator":"01a2c276-1ff8-7688-8105-4de70725a0fe","seats":[{"id":"01a2c276-1ff8-7688-8105-4de70725a0fe","name":"","guest":false},{"id":"01a2c276-2029-742b-98b0-09497809e00f","name":"","guest":false}],"plies":5,"turn":null,"result":{"reason":"connection","winner":0,"ranks":[1,2],"path":["a1","a2","a3"]},"created_at":"2026-12-29T15:40:51.203Z","started_at":"2026-12-29T15:40:51.209Z","ended_at":"2026-12-29T15:40:51.219Z"}');
INSERT INTO public.games VALUES (1885925645984808913, '01a2c276-209b-793f-87d1-5415467fe3f6', 'LPDSQ4F7', 'finished', 'hex', 3, 2, 'played', 1, 1, '01a2c276-2029-742b-98b0-09497809e00f', NULL, '{"id":"01a2c276-209b-793f-87d1-5415467fe3f6","code":"LPDSQ4F7","status":"finished","rules":{"kind":"hex","size":3,"swap":"pieces","pass":false},"clock":{"initial":2592000,"increment":5},"visibility":"public","rated":true,"source":"played","creator":"01a2c276-2029-742b-98b0-09497809e00f","seats":[{"id":"01a2c276-2058-7555-83bf-ad4c89b364b8","name":"","guest":false},{"id":"01a2c276-2029-742b-98b0-09497809e00f","name":"","guest":false}],"plies":2,"turn":null,"result":{"reason":"resignation","winner":1,"ranks":[2,1]},"created_at":"2026-12-29T15:40:51.227Z","started_at":"2026-12-29T15:40:51.230Z","ended_at":"2026-12-29T15:40:51.235Z"}');
INSERT INTO public.games VALUES (1885925645996343250, '01a2c276-20a6-793f-a0d2-ef268bea1e52', 'W9WVYVM2', 'finished', 'hex', 3, 2, 'played', 0, 0, '01a2c276-2060-728f-a5a5-ddee6d8350ae', NULL, '{"id":"01a2c276-20a6-793f-a0d2-ef268bea1e52","code":"W9WVYVM2","status":"finished","rules":{"kind":"hex","size":3,"swap":"sides","pass":true},"clock":null,"visibility":"unlisted","rated":false,"source":"played","creator":"01a2c276-2060-728f-a5a5-ddee6d8350ae","seats":[{"id":"01a2c276-2060-728f-a5a5-ddee6d8350ae","name":"","guest":true},{"id":"01a2c276-206d-71db-9758-dedb5a32554f","name":"","guest":true}],"plies":4,"turn":null,"result":{"reason":"resignation","winner":0,"ranks":[1,2]},"created_at":"2026-12-29T15:40:51.238Z","started_at":"2026-12-29T15:40:51.240Z","ended_at":"2026-12-29T15:40:51.249Z"}');
INSERT INTO public.games VALUES (1885925646011023315, '01a2c276-20b4-793f-8cd3-22acebb68f4e', 'K29NYCX7', 'playing', 'hex', 3, 2, 'played', 0, 0, '01a2c276-2060-728f-a5a5-ddee6d8350ae', NULL, '{"id":"01a2c276-20b4-793f-8cd3-22acebb68f4e","code":"K29NYCX7","status":"playing","rules":{"kind":"hex","size":3,"swap":"sides","pass":true},"clock":null,"visibility":"unlisted","rated":false,"source":"played","creator":"01a2c276-2060-728f-a5a5-ddee6d8350ae","seats":[{"id":"01a2c276-206d-71db-9758-dedb5a32554f","name":"","guest":true},{"id":"01a2c276-2060-728f-a5a5-ddee6d8350ae","name":"","guest":true}],"plies":0,"turn":0,"result":null,"created_at":"2026-12-29T15:40:51.252Z","started_at":"2026-12-29T15:40:51.252Z","ended_at":null}');
INSERT INTO public.games VALUES (1885925646014169044, '01a2c276-20b7-793f-8ad4-318dd400c5bd', 'WGFUD69P', 'finished', 'hex', 3, 2, 'played', 0, 1, '01a2c276-1ff8-7688-8105-4de70725a0fe', NULL, '{"id":"01a2c276-20b7-793f-8ad4-318dd400c5bd","code":"WGFUD69P","status":"finished","rules":{"kind":"hex","size":3,"swap":"none","pass":false},"clock":{"initial":1,"increment":0},"visibility":"public","rated":false,"source":"played","creator":"01a2c276-1ff8-7688-8105-4de70725a0fe","seats":[{"id":"01a2c276-1ff8-7688-8105-4de70725a0fe","name":"","guest":false},{"id":"01a2c276-2060-728f-a5a5-ddee6d8350ae","name":"","guest":true}],"plies":2,"turn":null,"result":{"reason":"timeout","winner":1,"ranks":[2,1]},"created_at":"2026-12-29T15:40:51.255Z","started_at":"2026-12-29T15:40:51.257Z","ended_at":"2026-12-29T15:40:52.259Z"}');
INSERT INTO public.games VALUES (1885925648119709653, '01a2c276-288f-793f-93d5-582feeaa443f', 'YLUHVQWN', 'aborted', 'hex', 3, 2, 'played', 0, 1, '01a2c276-206d-71db-9758-dedb5a32554f', NULL, '{"id":"01a2c276-288f-793f-93d5-582feeaa443f","code":"YLUHVQWN","status":"aborted","rules":{"kind":"hex","size":3,"swap":"pieces","pass":false},"clock":null,"visibility":"public","rated":false,"source":"played","creator":"01a2c276-206d-71db-9758-dedb5a32554f","seats":[{"id":"01a2c276-206d-71db-9758-dedb5a32554f","name":"","guest":true},null],"plies":0,"turn":null,"result":null,"created_at":"2026-12-29T15:40:53.263Z","started_at":null,"ended_at":"2026-12-29T15:40:53.266Z"}');
INSERT INTO public.games VALUES (1885925648127049686, '01a2c276-2896-793f-8fd6-48b258dd1af3', '9P9G86R6', 'aborted', 'hex', 3, 2, 'played', 0, 1, '01a2c276-206d-71db-9758-dedb5a32554f', NULL, '{"id":"01a2c276-2896-793f-8fd6-48b258dd1af3","code":"9P9G86R6","status":"aborted","rules":{"kind":"hex","size":3,"swap":"pieces","pass":false},"clock":null,"visibility":"public","rated":false,"source":"played","creator":"01a2c276-206d-71db-9758-dedb5a32554f","seats":[{"id":"01a2c276-206d-71db-9758-dedb5a32554f","name":"","guest":true},{"id":"01a2c276-2073-7785-9a73-d3a71e983376","name":"","guest":true}],"plies":1,"turn":null,"result":null,"created_at":"2026-12-29T15:40:53.270Z","started_at":"2026-12-29T15:40:53.273Z","ended_at":"2026-12-29T15:40:53.282Z"}');
INSERT INTO public.games VALUES (1885925648142778327, '01a2c276-28a5-793f-85d7-6280d9a77201', 'XGP537T3', 'waiting', 'hex', 3, 2, 'played', 0, 1, '01a2c276-1ff8-7688-8105-4de70725a0fe', 'create:79f076abdd19a752db7267bfff2f9022', '{"id":"01a2c276-28a5-793f-85d7-6280d9a77201","code":"XGP537T3","status":"waiting","rules":{"kind":"hex","size":3,"swap":"pieces","pass":false},"clock":null,"visibility":"public","rated":false,"source":"played","creator":"01a2c276-1ff8-7688-8105-4de70725a0fe","seats":[{"id":"01a2c276-1ff8-7688-8105-4de70725a0fe","name":"","guest":false},null],"plies":0,"turn":null,"result":null,"created_at":"2026-12-29T15:40:53.285Z","started_at":null,"ended_at":null}');
INSERT INTO public.games VALUES (1885925648160604121, '01a2c276-28b6-793f-a3d9-fb6d1d96a7d0', 'S9UR7UNJ', 'playing', 'hex', 3, 2, 'played', 1, 1, '01a2c276-1ff8-7688-8105-4de70725a0fe', NULL, '{"id":"01a2c276-28b6-793f-a3d9-fb6d1d96a7d0","code":"S9UR7UNJ","status":"playing","rules":{"kind":"hex","size":3,"swap":"pieces","pass":false},"clock":{"initial":2592000,"increment":5},"visibility":"public","rated":true,"source":"played","creator":"01a2c276-1ff8-7688-8105-4de70725a0fe","seats":[{"id":"01a2c276-1ff8-7688-8105-4de70725a0fe","name":"","guest":false},{"id":"01a2c276-2029-742b-98b0-09497809e00f","name":"","guest":false}],"plies":0,"turn":0,"result":null,"created_at":"2026-12-29T15:40:53.302Z","started_at":"2026-12-29T15:40:53.305Z","ended_at":null}');
INSERT INTO public.games VALUES (1885925648145924056, '01a2c276-28a8-793f-94d8-6d5e4f2a11fc', 'RZGZUQ52', 'waiting', 'chexs', NULL, 6, 'played', 0, 1, '01a2c276-2060-728f-a5a5-ddee6d8350ae', NULL, '{"id":"01a2c276-28a8-793f-94d8-6d5e4f2a11fc","code":"RZGZUQ52","status":"waiting","rules":{"kind":"chexs","players":6},"clock":null,"visibility":"public","rated":false,"source":"played","creator":"01a2c276-2060-728f-a5a5-ddee6d8350ae","seats":[{"id":"01a2c276-2060-728f-a5a5-ddee6d8350ae","name":"","guest":true},{"id":"00000000-0000-0000-0000-000000000001","name":"Bot 1","guest":false,"bot":1},null,null,null,null],"plies":0,"turn":null,"result":null,"created_at":"2026-12-29T15:40:53.288Z","started_at":null,"ended_at":null}');
INSERT INTO public.games VALUES (1885925648167944154, '01a2c276-28bd-793f-9fda-8367ab306f04', 'R2BK9KKS', 'playing', 'hex', 19, 2, 'played', 0, 1, '01a2c276-2058-7555-83bf-ad4c89b364b8', NULL, '{"id":"01a2c276-28bd-793f-9fda-8367ab306f04","code":"R2BK9KKS","status":"playing","rules":{"kind":"hex","size":19,"swap":"pieces","pass":false},"clock":{"per_move":86400},"visibility":"public","rated":false,"source":"played","creator":"01a2c276-2058-7555-83bf-ad4c89b364b8","seats":[{"id":"01a2c276-2058-7555-83bf-ad4c89b364b8","name":"","guest":false},{"id":"01a2c276-2060-728f-a5a5-ddee6d8350ae","name":"","guest":true}],"plies":0,"turn":0,"result":null,"created_at":"2026-12-29T15:40:53.309Z","started_at":"2026-12-29T15:40:53.311Z","ended_at":null}');
INSERT INTO public.games VALUES (1885925648175284187, '01a2c276-28c4-793f-96db-5a4779685284', 'Z6A2746N', 'finished', 'hex', 3, 2, 'played', 0, 1, '01a2c276-1ff8-7688-8105-4de70725a0fe', NULL, '{"id":"01a2c276-28c4-793f-96db-5a4779685284","code":"Z6A2746N","status":"finished","rules":{"kind":"hex","size":3,"swap":"pieces","pass":false},"clock":null,"visibility":"public","rated":false,"source":"played","creator":"01a2c276-1ff8-7688-8105-4de70725a0fe","seats":[{"id":"01a2c276-1ff8-7688-8105-4de70725a0fe","name":"","guest":false},{"id":"01a2c276-207e-7653-96ce-703542d5fbec","name":"","guest":true}],"plies":2,"turn":null,"result":{"reason":"resignation","winner":0,"ranks":[1,2]},"created_at":"2026-12-29T15:40:53.316Z","started_at":"2026-12-29T15:40:53.318Z","ended_at":"2026-12-29T15:40:53.329Z"}');
INSERT INTO public.games VALUES (1885925648191012828, '01a2c276-28d3-793f-bedc-fd309bc560b8', 'ENUSF3DL', 'playing', 'hex', 3, 2, 'played', 0, 1, '01a2c276-2029-742b-98b0-09497809e00f', NULL, '{"id":"01a2c276-28d3-793f-bedc-fd309bc560b8","code":"ENUSF3DL","status":"playing","rules":{"kind":"hex","size":3,"swap":"pieces","pass":false},"clock":null,"visibility":"public","rated":false,"source":"played","creator":"01a2c276-2029-742b-98b0-09497809e00f","seats":[{"id":"01a2c276-2029-742b-98b0-09497809e00f","name":"","guest":false},{"id":"01a2c276-206d-71db-9758-dedb5a32554f","name":"","guest":true}],"plies":0,"turn":0,"result":null,"created_at":"2026-12-29T15:40:53.331Z","started_at":"2026-12-29T15:40:53.333Z","ended_at":null}');
INSERT INTO public.games VALUES (1885925648200450013, '01a2c276-28dc-793f-b4dd-e83250c0e782', '6MS8CDN4', 'playing', 'hex', 5, 2, 'played', 0, 1, '01a2c276-2073-7785-9a73-d3a71e983376', NULL, '{"id":"01a2c276-28dc-793f-b4dd-e83250c0e782","code":"6MS8CDN4","status":"playing","rules":{"kind":"hex","size":5,"swap":"pieces","pass":false},"clock":null,"visibility":"public","rated":false,"source":"played","creator":"01a2c276-2073-7785-9a73-d3a71e983376","seats":[{"id":"01a2c276-2073-7785-9a73-d3a71e983376","name":"","guest":true},{"id":"00000000-0000-0000-0000-000000000001","name":"Bot 1","guest":false,"bot":1}],"plies":0,"turn":0,"result":null,"created_at":"2026-12-29T15:40:53.340Z","started_at":"2026-12-29T15:40:53.342Z","ended_at":null}');
INSERT INTO public.games VALUES (1885925648205692894, '01a2c276-28e1-793f-95de-40c3b1e62114', '6WQBAP69', 'finished', 'hex', 3, 2, 'played', 0, 1, '01a2c276-2078-77b4-a080-cdbfb69ffce6', NULL, '{"id":"01a2c276-28e1-793f-95de-40c3b1e62114","code":"6WQBAP69","status":"finished","rules":{"kind":"hex","size":3,"swap":"pieces","pass":false},"clock":null,"visibility":"public","rated":false,"source":"played","creator":"01a2c276-2078-77b4-a080-cdbfb69ffce6","seats":[{"id":"01a2c276-2078-77b4-a080-cdbfb69ffce6","name":"","guest":true},{"id":"01a2c276-2073-7785-9a73-d3a71e983376","name":"","guest":true}],"plies":1,"turn":null,"result":{"reason":"resignation","winner":1,"ranks":[2,1]},"created_at":"2026-12-29T15:40:53.345Z","started_at":"2026-12-29T15:40:53.348Z","ended_at":"2026-12-29T15:40:53.351Z"}');
INSERT INTO public.games VALUES (1885925648215130079, '01a2c276-28ea-793f-84df-87f1ed524ad6', '8GGW3MY7', 'finished', 'chexs', NULL, 3, 'played', 1, 1, '01a2c276-1ff8-7688-8105-4de70725a0fe', NULL, '{"id":"01a2c276-28ea-793f-84df-87f1ed524ad6","code":"8GGW3MY7","status":"finished","rules":{"kind":"chexs","players":3},"clock":null,"visibility":"public","rated":true,"source":"played","creator":"01a2c276-1ff8-7688-8105-4de70725a0fe","seats":[{"id":"01a2c276-1ff8-7688-8105-4de70725a0fe","name":"","guest":false},{"id":"01a2c276-2029-742b-98b0-09497809e00f","name":"","guest":false},{"id":"01a2c276-2058-7555-83bf-ad4c89b364b8","name":"","guest":false}],"plies":5,"turn":null,"result":{"reason":"agreement","winner":null,"ranks":[1,3,1]},"created_at":"2026-12-29T15:40:53.354Z","started_at":"2026-12-29T15:40:53.359Z","ended_at":"2026-12-29T15:40:53.372Z"}');
INSERT INTO public.games VALUES (1885925649491247075, '01a2c276-2dab-793f-8ae3-d6a71ea1e134', 'BND4TDJQ', 'finished', 'hex', 5, 2, 'imported', 0, 1, '01a2c276-1ff8-7688-8105-4de70725a0fe', 'import:d2e800815f6bb341d096d32fcd361e79', '{"id":"01a2c276-2dab-793f-8ae3-d6a71ea1e134","code":"BND4TDJQ","status":"finished","rules":{"kind":"hex","size":5,"swap":"pieces","pass":false},"clock":{"initial":60,"increment":2},"visibility":"public","rated":false,"source":"imported","creator":"01a2c276-1ff8-7688-8105-4de70725a0fe","seats":[{"id":null,"name":"Zoë","guest":true},{"id":null,"name":"李雷","guest":true}],"plies":3,"turn":null,"result":{"reason":"resignation","winner":0,"ranks":[1,2]},"created_at":"2026-12-29T15:40:54.571Z","started_at":"2009-01-31T00:00:00.000Z","ended_at":null}');
INSERT INTO public.games VALUES (1885925649497538532, '01a2c276-2db1-793f-89e4-d7102e9c91e5', 'NQRY6THJ', 'finished', 'hex', 2, 2, 'imported', 0, 1, '01a2c276-1ff8-7688-8105-4de70725a0fe', 'import:c0481ce7db7fb417cffe9b73ffaee6f0', '{"id":"01a2c276-2db1-793f-89e4-d7102e9c91e5","code":"NQRY6THJ","status":"finished","rules":{"kind":"hex","size":2,"swap":"pieces","pass":false},"clock":null,"visibility":"public","rated":false,"source":"imported","creator":"01a2c276-1ff8-7688-8105-4de70725a0fe","seats":[null,null],"plies":3,"turn":null,"result":{"reason":"connection","winner":0,"ranks":[1,2],"path":["a1","a2"]},"created_at":"2026-12-29T15:40:54.577Z","started_at":null,"ended_at":null}');
INSERT INTO public.games VALUES (1885925648238198752, '01a2c276-2900-793f-bbe0-510f1f16e1d7', '5PDQ5L53', 'playing', 'chexs', NULL, 4, 'played', 0, 1, '01a2c276-2060-728f-a5a5-ddee6d8350ae', NULL, '{"id":"01a2c276-2900-793f-bbe0-510f1f16e1d7","code":"5PDQ5L53","status":"playing","rules":{"kind":"chexs","players":4},"clock":{"initial":2592000,"increment":5},"visibility":"public","rated":false,"source":"played","creator":"01a2c276-2060-728f-a5a5-ddee6d8350ae","seats":[{"id":"01a2c276-2060-728f-a5a5-ddee6d8350ae","name":"","guest":true},{"id":"01a2c276-206d-71db-9758-dedb5a32554f","name":"","guest":true},{"id":"01a2c276-2073-7785-9a73-d3a71e983376","name":"","guest":true},{"id":"01a2c276-1ff8-7688-8105-4de70725a0fe","name":"","guest":false}],"plies":0,"turn":0,"result":null,"created_at":"2026-12-29T15:40:53.376Z","started_at":"2026-12-29T15:40:53.386Z","ended_at":null}');
INSERT INTO public.games VALUES (1885925648266510305, '01a2c276-291b-793f-b0e1-7c1b05bb0b21', '4YVW8X2W', 'playing', 'chexs', NULL, 2, 'played', 0, 1, '01a2c276-2058-7555-83bf-ad4c89b364b8', NULL, '{"id":"01a2c276-291b-793f-b0e1-7c1b05bb0b21","code":"4YVW8X2W","status":"playing","rules":{"kind":"chexs","players":2,"setup":{"turn":1,"quiet":0,"armies":[{"owner":0,"pieces":{"c1":"P","d1":"R","f1":"K"},"unmoved":["c1"],"double_stepped":null,"checked_by":[],"contested":false},{"owner":1,"pieces":{"f11":"K","g8":"N"},"unmoved":[],"double_stepped":null,"checked_by":[],"contested":false}]}},"clock":null,"visibility":"public","rated":false,"source":"played","creator":"01a2c276-2058-7555-83bf-ad4c89b364b8","seats":[{"id":"01a2c276-2058-7555-83bf-ad4c89b364b8","name":"","guest":false},{"id":"01a2c276-206d-71db-9758-dedb5a32554f","name":"","guest":true}],"plies":0,"turn":1,"result":null,"created_at":"2026-12-29T15:40:53.403Z","started_at":"2026-12-29T15:40:53.406Z","ended_at":null}');
INSERT INTO public.games VALUES (1885925649501732837, '01a2c276-2db5-793f-aae5-67bb22c58aa5', '5KGDPPB8', 'finished', 'hex', 7, 2, 'imported', 0, 1, '01a2c276-1ff8-7688-8105-4de70725a0fe', 'import:8188626255466fd55e6ea3e89568dc76', '{"id":"01a2c276-2db5-793f-aae5-67bb22c58aa5","code":"5KGDPPB8","status":"finished","rules":{"kind":"hex","size":7,"swap":"sides","pass":false},"clock":null,"visibility":"public","rated":false,"source":"imported","creator":"01a2c276-1ff8-7688-8105-4de70725a0fe","seats":[null,null],"plies":3,"turn":null,"result":null,"created_at":"2026-12-29T15:40:54.581Z","started_at":null,"ended_at":null}');
INSERT INTO public.games VALUES (1885925649504878566, '01a2c276-2db8-793f-bce6-c8aaf01ece9b', 'AXGCYVTF', 'finished', 'chexs', NULL, 3, 'imported', 0, 1, '01a2c276-1ff8-7688-8105-4de70725a0fe', 'import:3413e0b0ae7b862ff0e711f05d486b60', '{"id":"01a2c276-2db8-793f-bce6-c8aaf01ece9b","code":"AXGCYVTF","status":"finished","rules":{"kind":"chexs","players":3},"clock":null,"visibility":"public","rated":false,"source":"imported","creator":"01a2c276-1ff8-7688-8105-4de70725a0fe","seats":[{"id":null,"name":"Zoë","guest":true},null,null],"plies":1,"turn":null,"result":null,"created_at":"2026-12-29T15:40:54.584Z","started_at":null,"ended_at":null}');
INSERT INTO public.games VALUES (1885925649510121447, '01a2c276-2dbd-793f-97e7-48493cd98fc1', '95RFB3LG', 'finished', 'chexs', NULL, 2, 'imported', 0, 1, '01a2c276-1ff8-7688-8105-4de70725a0fe', 'import:5a12da87538621d2153b874033ab79c5', '{"id":"01a2c276-2dbd-793f-97e7-48493cd98fc1","code":"95RFB3LG","status":"finished","rules":{"kind":"chexs","players":2,"setup":{"turn":1,"quiet":0,"armies":[{"owner":0,"pieces":{"c1":"P","d1":"R","f1":"K"},"unmoved":["c1"],"double_stepped":null,"checked_by":[],"contested":false},{"owner":1,"pieces":{"f11":"K","g8":"N"},"unmoved":[],"double_stepped":null,"checked_by":[],"contested":false}]}},"clock":null,"visibility":"public","rated":false,"source":"imported","creator":"01a2c276-1ff8-7688-8105-4de70725a0fe","seats":[null,null],"plies":1,"turn":null,"result":{"reason":"agreement","winner":null,"ranks":[1,1]},"created_at":"2026-12-29T15:40:54.589Z","started_at":null,"ended_at":null}');
INSERT INTO public.games VALUES (1885925649527333321, '01a2c276-2dcd-7fe1-aec9-a0a41658cee0', '3GMNKR5U', 'finished', 'hex', 5, 2, 'imported', 0, 1, '00000000-0000-0000-0000-000000000000', 'import:d2e800815f6bb341d096d32fcd361e79', '{"id":"01a2c276-2dcd-7fe1-aec9-a0a41658cee0","code":"3GMNKR5U","status":"finished","rules":{"kind":"hex","size":5,"swap":"pieces","pass":false},"clock":{"initial":60,"increment":2},"visibility":"public","rated":false,"source":"imported","creator":null,"seats":[{"id":null,"name":"Zoë","guest":true},{"id":null,"name":"李雷","guest":true}],"plies":3,"turn":null,"result":{"reason":"resignation","winner":0,"ranks":[1,2]},"created_at":"2026-12-29T15:40:54.605Z","started_at":"2009-01-31T00:00:00.000Z","ended_at":null}');
INSERT INTO public.heads VALUES (1885925648215130079, 12, 5, NULL, NULL);
INSERT INTO public.heads VALUES (1885925645959643088, 9, 5, NULL, NULL);
INSERT INTO public.heads VALUES (1885925645984808913, 6, 2, NULL, NULL);
INSERT INTO public.heads VALUES (1885925648238198752, 11, 6, 1, 1801150858397);
INSERT INTO public.heads VALUES (1885925645996343250, 11, 4, NULL, NULL);
INSERT INTO public.heads VALUES (1885925646011023315, 2, 0, 0, 1801150851252);
INSERT INTO public.heads VALUES (1885925648266510305, 5, 2, 1, 1801150853410);
INSERT INTO public.heads VALUES (1885925646014169044, 6, 2, NULL, NULL);
INSERT INTO public.heads VALUES (1885925648119709653, 2, 0, NULL, NULL);
INSERT INTO public.heads VALUES (1885925649491247075, 1, 3, NULL, NULL);
INSERT INTO public.heads VALUES (1885925648127049686, 7, 1, NULL, NULL);
INSERT INTO public.heads VALUES (1885925648142778327, 1, 0, NULL, 1799163653285);
INSERT INTO public.heads VALUES (1885925649497538532, 1, 3, NULL, NULL);
INSERT INTO public.heads VALUES (1885925649501732837, 1, 3, NULL, NULL);
INSERT INTO public.heads VALUES (1885925648145924056, 4, 0, NULL, 1799163653288);
INSERT INTO public.heads VALUES (1885925649504878566, 1, 1, NULL, NULL);
INSERT INTO public.heads VALUES (1885925648160604121, 4, 1, 1, 1801150853307);
INSERT INTO public.heads VALUES (1885925649510121447, 1, 1, NULL, NULL);
INSERT INTO public.heads VALUES (1885925648167944154, 5, 2, 0, 1798645253315);
INSERT INTO public.heads VALUES (1885925649527333321, 1, 3, NULL, NULL);
INSERT INTO public.heads VALUES (1885925648175284187, 13, 2, NULL, NULL);
INSERT INTO public.heads VALUES (1885925648191012828, 7, 1, 1, 1801150853336);
INSERT INTO public.heads VALUES (1885925648200450013, 5, 2, 0, 1801150853344);
INSERT INTO public.heads VALUES (1885925648205692894, 5, 1, NULL, NULL);
INSERT INTO public.meta VALUES ('ratings', 3, NULL);
INSERT INTO public.meta VALUES ('notice', 6, NULL);
INSERT INTO public.meta VALUES ('beat', 1798558854756, NULL);
INSERT INTO public.notices VALUES (1, 1798558851068, 'renamed', '01a2c276-1ff8-7688-8105-4de70725a0fe');
INSERT INTO public.notices VALUES (2, 1798558851114, 'renamed', '01a2c276-2029-742b-98b0-09497809e00f');
INSERT INTO public.notices VALUES (3, 1798558851162, 'renamed', '01a2c276-2058-7555-83bf-ad4c89b364b8');
INSERT INTO public.notices VALUES (4, 1798558853476, 'deleted', '01a2c276-2925-793f-8ce2-1809fbae497c');
INSERT INTO public.notices VALUES (5, 1798558853524, 'renamed', '01a2c276-207e-7653-96ce-703542d5fbec');
INSERT INTO public.notices VALUES (6, 1798558853564, 'player', '01a2c276-2078-77b4-a080-cdbfb69ffce6');
INSERT INTO public.opening_counts VALUES (3, 'b2   ', 'swap ', 1, 1);
INSERT INTO public.opening_counts VALUES (3, 'a1   ', 'b2   ', 1, 1);
INSERT INTO public.opening_counts VALUES (3, '', 'a1   ', 3, 2);
INSERT INTO public.opening_counts VALUES (3, 'a1   ', 'b1   ', 2, 0);
INSERT INTO public.opening_counts VALUES (3, '', 'b2   ', 2, 0);
INSERT INTO public.opening_counts VALUES (2, '', 'a1   ', 1, 1);
INSERT INTO public.opening_counts VALUES (2, 'a1   ', 'b1   ', 1, 0);
INSERT INTO public.opening_counts VALUES (5, '', 'a3   ', 2, 2);
INSERT INTO public.opening_counts VALUES (5, 'a3   ', 'swap ', 2, 0);
INSERT INTO public.openings VALUES (3, 'a1   b1   a2   b2   a3   ', 1885925645959643088, 0);
INSERT INTO public.openings VALUES (3, 'b2   swap ', 1885925645984808913, 1);
INSERT INTO public.openings VALUES (3, 'a1   b2   ', 1885925646014169044, 1);
INSERT INTO public.openings VALUES (3, 'a1   b1   ', 1885925648175284187, 0);
INSERT INTO public.openings VALUES (3, 'b2   ', 1885925648205692894, 1);
INSERT INTO public.openings VALUES (5, 'a3   swap d2   ', 1885925649491247075, 0);
INSERT INTO public.openings VALUES (2, 'a1   b1   a2   ', 1885925649497538532, 0);
INSERT INTO public.openings VALUES (5, 'a3   swap d2   ', 1885925649527333321, 0);
INSERT INTO public.players VALUES ('01a2c276-1ff8-7688-8105-4de70725a0fe', 'ann', 'ann', 'ann', '$argon2id$v=19$m=19456,t=2,p=1$xGux37xeKT0OvFdtSypkPA$z19NZXa5r7k58PM0XTSs98s/8KwJl7OOcO3dwj4CY1k', 0, 1798558851064);
INSERT INTO public.players VALUES ('01a2c276-2029-742b-98b0-09497809e00f', 'bob', 'bob', 'bob', '$argon2id$v=19$m=19456,t=2,p=1$VnROJSozW523KDSeuN6K8g$C8gpyd/Mm+MLSEbY8cVEN3Q2/HHo8NKmRpoG/319/sg', 0, 1798558851113);
INSERT INTO public.players VALUES ('01a2c276-2058-7555-83bf-ad4c89b364b8', 'Катя', 'катя', 'ĸaᴛᴙ', '$argon2id$v=19$m=19456,t=2,p=1$qALCQkQzJVR83Z8Qj+RTPQ$pfvMEWCX/Ra/hYEryBERkihkgBOEDpp7aJSu+ycnZks', 0, 1798558851161);
INSERT INTO public.players VALUES ('01a2c276-2060-728f-a5a5-ddee6d8350ae', 'dan', NULL, NULL, NULL, 0, 1798558851168);
INSERT INTO public.players VALUES ('01a2c276-206d-71db-9758-dedb5a32554f', 'eve', NULL, NULL, NULL, 0, 1798558851181);
INSERT INTO public.players VALUES ('01a2c276-2073-7785-9a73-d3a71e983376', '<fay>', NULL, NULL, NULL, 0, 1798558851187);
INSERT INTO public.players VALUES ('01a2c276-207e-7653-96ce-703542d5fbec', '(erased)', NULL, NULL, NULL, 0, 1798558851198);
INSERT INTO public.players VALUES ('01a2c276-2078-77b4-a080-cdbfb69ffce6', 'gus', NULL, NULL, NULL, 1, 1798558851192);
INSERT INTO public.rating_points VALUES ('01a2c276-1ff8-7688-8105-4de70725a0fe', 'hex', 1, 1885925645959643088, 1798558851219, 1658.113883008419);
INSERT INTO public.rating_points VALUES ('01a2c276-2029-742b-98b0-09497809e00f', 'hex', 1, 1885925645959643088, 1798558851219, 1341.886116991581);
INSERT INTO public.rating_points VALUES ('01a2c276-2058-7555-83bf-ad4c89b364b8', 'hex', 1, 1885925645984808913, 1798558851235, 1323.6808305941759);
INSERT INTO public.rating_points VALUES ('01a2c276-2029-742b-98b0-09497809e00f', 'hex', 2, 1885925645984808913, 1798558851235, 1507.0538829879756);
INSERT INTO public.rating_points VALUES ('01a2c276-1ff8-7688-8105-4de70725a0fe', 'chexs', 1, 1885925648215130079, 1798558853372, 1658.113883008419);
INSERT INTO public.rating_points VALUES ('01a2c276-2029-742b-98b0-09497809e00f', 'chexs', 1, 1885925648215130079, 1798558853372, 1183.772233983162);
INSERT INTO public.rating_points VALUES ('01a2c276-2058-7555-83bf-ad4c89b364b8', 'chexs', 1, 1885925648215130079, 1798558853372, 1658.113883008419);
INSERT INTO public.ratings VALUES ('01a2c276-1ff8-7688-8105-4de70725a0fe', 'hex', 1658.113883008419, 483.9303789794128, 1);
INSERT INTO public.ratings VALUES ('01a2c276-2058-7555-83bf-ad4c89b364b8', 'hex', 1323.6808305941759, 483.46301752827935, 1);
INSERT INTO public.ratings VALUES ('01a2c276-2029-742b-98b0-09497809e00f', 'hex', 1507.0538829879756, 469.4421238216247, 2);
INSERT INTO public.ratings VALUES ('01a2c276-1ff8-7688-8105-4de70725a0fe', 'chexs', 1658.113883008419, 467.308488472354, 1);
INSERT INTO public.ratings VALUES ('01a2c276-2029-742b-98b0-09497809e00f', 'chexs', 1183.772233983162, 467.308488472354, 1);
INSERT INTO public.ratings VALUES ('01a2c276-2058-7555-83bf-ad4c89b364b8', 'chexs', 1658.113883008419, 467.308488472354, 1);
INSERT INTO public.seats VALUES (1885925645959643088, 0, '01a2c276-1ff8-7688-8105-4de70725a0fe', 'ann', 1, 3);
INSERT INTO public.seats VALUES (1885925645959643088, 1, '01a2c276-2029-742b-98b0-09497809e00f', 'bob', 2, 1);
INSERT INTO public.seats VALUES (1885925645984808913, 0, '01a2c276-2058-7555-83bf-ad4c89b364b8', 'катя', 2, 1);
INSERT INTO public.seats VALUES (1885925645984808913, 1, '01a2c276-2029-742b-98b0-09497809e00f', 'bob', 1, 3);
INSERT INTO public.seats VALUES (1885925645996343250, 0, '01a2c276-2060-728f-a5a5-ddee6d8350ae', 'dan', 1, 3);
INSERT INTO public.seats VALUES (1885925645996343250, 1, '01a2c276-206d-71db-9758-dedb5a32554f', 'eve', 2, 1);
INSERT INTO public.seats VALUES (1885925646011023315, 0, '01a2c276-206d-71db-9758-dedb5a32554f', 'eve', NULL, NULL);
INSERT INTO public.seats VALUES (1885925646011023315, 1, '01a2c276-2060-728f-a5a5-ddee6d8350ae', 'dan', NULL, NULL);
INSERT INTO public.seats VALUES (1885925646014169044, 0, '01a2c276-1ff8-7688-8105-4de70725a0fe', 'ann', 2, 1);
INSERT INTO public.seats VALUES (1885925646014169044, 1, '01a2c276-2060-728f-a5a5-ddee6d8350ae', 'dan', 1, 3);
INSERT INTO public.seats VALUES (1885925648119709653, 0, '01a2c276-206d-71db-9758-dedb5a32554f', 'eve', NULL, 0);
INSERT INTO public.seats VALUES (1885925648119709653, 1, NULL, NULL, NULL, 0);
INSERT INTO public.seats VALUES (1885925648127049686, 0, '01a2c276-206d-71db-9758-dedb5a32554f', 'eve', NULL, 0);
INSERT INTO public.seats VALUES (1885925648127049686, 1, '01a2c276-2073-7785-9a73-d3a71e983376', '<fay>', NULL, 0);
INSERT INTO public.seats VALUES (1885925648142778327, 0, '01a2c276-1ff8-7688-8105-4de70725a0fe', 'ann', NULL, NULL);
INSERT INTO public.seats VALUES (1885925648142778327, 1, NULL, NULL, NULL, NULL);
INSERT INTO public.seats VALUES (1885925648145924056, 0, '01a2c276-2060-728f-a5a5-ddee6d8350ae', 'dan', NULL, NULL);
INSERT INTO public.seats VALUES (1885925648145924056, 2, NULL, NULL, NULL, NULL);
INSERT INTO public.seats VALUES (1885925648145924056, 3, NULL, NULL, NULL, NULL);
INSERT INTO public.seats VALUES (1885925648145924056, 4, NULL, NULL, NULL, NULL);
INSERT INTO public.seats VALUES (1885925648145924056, 5, NULL, NULL, NULL, NULL);
INSERT INTO public.seats VALUES (1885925648145924056, 1, '00000000-0000-0000-0000-000000000001', 'bot 1', NULL, NULL);
INSERT INTO public.seats VALUES (1885925648160604121, 0, '01a2c276-1ff8-7688-8105-4de70725a0fe', 'ann', NULL, NULL);
INSERT INTO public.seats VALUES (1885925648160604121, 1, '01a2c276-2029-742b-98b0-09497809e00f', 'bob', NULL, NULL);
INSERT INTO public.seats VALUES (1885925648167944154, 0, '01a2c276-2058-7555-83bf-ad4c89b364b8', 'катя', NULL, NULL);
INSERT INTO public.seats VALUES (1885925648167944154, 1, '01a2c276-2060-728f-a5a5-ddee6d8350ae', 'dan', NULL, NULL);
INSERT INTO public.seats VALUES (1885925648175284187, 0, '01a2c276-1ff8-7688-8105-4de70725a0fe', 'ann', 1, 3);
INSERT INTO public.seats VALUES (1885925648191012828, 0, '01a2c276-2029-742b-98b0-09497809e00f', 'bob', NULL, NULL);
INSERT INTO public.seats VALUES (1885925648191012828, 1, '01a2c276-206d-71db-9758-dedb5a32554f', 'eve', NULL, NULL);
INSERT INTO public.seats VALUES (1885925648200450013, 0, '01a2c276-2073-7785-9a73-d3a71e983376', '<fay>', NULL, NULL);
INSERT INTO public.seats VALUES (1885925648200450013, 1, '00000000-0000-0000-0000-000000000001', 'bot 1', NULL, NULL);
INSERT INTO public.seats VALUES (1885925648205692894, 0, '01a2c276-2078-77b4-a080-cdbfb69ffce6', 'gus', 2, 1);
INSERT INTO public.seats VALUES (1885925648205692894, 1, '01a2c276-2073-7785-9a73-d3a71e983376', '<fay>', 1, 3);
INSERT INTO public.seats VALUES (1885925648215130079, 0, '01a2c276-1ff8-7688-8105-4de70725a0fe', 'ann', 1, 2);
INSERT INTO public.seats VALUES (1885925648215130079, 1, '01a2c276-2029-742b-98b0-09497809e00f', 'bob', 3, 1);
INSERT INTO public.seats VALUES (1885925648215130079, 2, '01a2c276-2058-7555-83bf-ad4c89b364b8', 'катя', 1, 2);
INSERT INTO public.seats VALUES (1885925648238198752, 0, '01a2c276-2060-728f-a5a5-ddee6d8350ae', 'dan', NULL, NULL);
INSERT INTO public.seats VALUES (1885925648238198752, 1, '01a2c276-206d-71db-9758-dedb5a32554f', 'eve', NULL, NULL);
INSERT INTO public.seats VALUES (1885925648238198752, 2, '01a2c276-2073-7785-9a73-d3a71e983376', '<fay>', NULL, NULL);
INSERT INTO public.seats VALUES (1885925648238198752, 3, '01a2c276-1ff8-7688-8105-4de70725a0fe', 'ann', NULL, NULL);
INSERT INTO public.seats VALUES (1885925648266510305, 0, '01a2c276-2058-7555-83bf-ad4c89b364b8', 'катя', NULL, NULL);
INSERT INTO public.seats VALUES (1885925648266510305, 1, '01a2c276-206d-71db-9758-dedb5a32554f', 'eve', NULL, NULL);
INSERT INTO public.seats VALUES (1885925648175284187, 1, '01a2c276-207e-7653-96ce-703542d5fbec', '(erased)', 2, 1);
INSERT INTO public.seats VALUES (1885925649491247075, 0, NULL, 'zoë', 1, 3);
INSERT INTO public.seats VALUES (1885925649491247075, 1, NULL, '李雷', 2, 1);
INSERT INTO public.seats VALUES (1885925649497538532, 0, NULL, NULL, 1, 3);
INSERT INTO public.seats VALUES (1885925649497538532, 1, NULL, NULL, 2, 1);
INSERT INTO public.seats VALUES (1885925649501732837, 0, NULL, NULL, NULL, 0);
INSERT INTO public.seats VALUES (1885925649501732837, 1, NULL, NULL, NULL, 0);
INSERT INTO public.seats VALUES (1885925649504878566, 0, NULL, 'zoë', NULL, 0);
INSERT INTO public.seats VALUES (1885925649504878566, 1, NULL, NULL, NULL, 0);
INSERT INTO public.seats VALUES (1885925649504878566, 2, NULL, NULL, NULL, 0);
INSERT INTO public.seats VALUES (1885925649510121447, 0, NULL, NULL, 1, 2);
INSERT INTO public.seats VALUES (1885925649510121447, 1, NULL, NULL, 1, 2);
INSERT INTO public.seats VALUES (1885925649527333321, 0, NULL, 'zoë', 1, 3);
INSERT INTO public.seats VALUES (1885925649527333321, 1, NULL, '李雷', 2, 1);
INSERT INTO public.tokens VALUES ('\xb99f8698f5bd9f114539e4eaa3386a84dcac6db55dd73442c17e9635e2126cf8', '01a2c276-1ff8-7688-8105-4de70725a0fe', 1798558851065);
INSERT INTO public.tokens VALUES ('\x98f434a8e4d553c147462c80c9af98c75e919b41f928189e0bc94ba867747e97', '01a2c276-2029-742b-98b0-09497809e00f', 1798558851113);
INSERT INTO public.tokens VALUES ('\xdbe0ae0917f3da0a2d32e462bed1605e01b528d21aecc6ecbafd213972069634', '01a2c276-2058-7555-83bf-ad4c89b364b8', 1798558851161);
INSERT INTO public.tokens VALUES ('\xa93cd2028132fdd19ff50fceeb6619d29b42152517626703c9256d4b1a374401', '01a2c276-2060-728f-a5a5-ddee6d8350ae', 1798558851168);
INSERT INTO public.tokens VALUES ('\x0998fd8890610ec20b2d128979e4af5303c2b46d32d040e89353bcca47b46008', '01a2c276-206d-71db-9758-dedb5a32554f', 1798558851181);
INSERT INTO public.tokens VALUES ('\xef35aa5157b00cd3bf02b8f5bdb89ee3164f93a012039fafae53c5323b2fa90f', '01a2c276-2073-7785-9a73-d3a71e983376', 1798558851187);
INSERT INTO public.tokens VALUES ('\x5efd8e5b84455614cf55ec43b48ec738b980861a75aef9c8525b20841858794b', '01a2c276-2078-77b4-a080-cdbfb69ffce6', 1798558851192);
ALTER TABLE ONLY public._sqlx_migrations
    ADD CONSTRAINT _sqlx_migrations_pkey PRIMARY KEY (version);
ALTER TABLE ONLY public.events
    ADD CONSTRAINT events_pkey PRIMARY KEY (game, n);
ALTER TABLE ONLY public.games
    ADD CONSTRAINT games_code_key UNIQUE (code);
ALTER TABLE ONLY public.games
    ADD CONSTRAINT games_pkey PRIMARY KEY (key);
ALTER TABLE ONLY public.heads
    ADD CONSTRAINT heads_pkey PRIMARY KEY (game);
ALTER TABLE ONLY public.meta
    ADD CONSTRAINT meta_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.nodes
    ADD CONSTRAINT nodes_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.notices
    ADD CONSTRAINT notices_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.opening_counts
    ADD CONSTRAINT opening_counts_pkey PRIMARY KEY (size, prefix, next);
ALTER TABLE ONLY public.openings
    ADD CONSTRAINT openings_pkey PRIMARY KEY (size, line, game);
ALTER TABLE ONLY public.outages
    ADD CONSTRAINT outages_pkey PRIMARY KEY (began);
ALTER TABLE ONLY public.players
    ADD CONSTRAINT players_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.presence
    ADD CONSTRAINT presence_pkey PRIMARY KEY (game, node);
ALTER TABLE ONLY public.rating_points
    ADD CONSTRAINT rating_points_pkey PRIMARY KEY (player, kind, n);
ALTER TABLE ONLY public.ratings
    ADD CONSTRAINT ratings_pkey PRIMARY KEY (player, kind);
ALTER TABLE ONLY public.seats
    ADD CONSTRAINT seats_pkey PRIMARY KEY (game, seat);
ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT tokens_pkey PRIMARY KEY (hash);
CREATE INDEX events_author ON public.events USING btree (author) WHERE (author IS NOT NULL);
CREATE INDEX games_creator ON public.games USING btree (creator, key);
CREATE INDEX games_kind ON public.games USING btree (kind, key);
CREATE UNIQUE INDEX games_nonce ON public.games USING btree (creator, nonce) WHERE (nonce IS NOT NULL);
CREATE INDEX games_rated ON public.games USING btree (key) WHERE (rated = 1);
CREATE INDEX games_seats ON public.games USING btree (seats, key);
CREATE INDEX games_size ON public.games USING btree (size, key);
CREATE INDEX games_source ON public.games USING btree (source, key);
CREATE INDEX games_status ON public.games USING btree (status, key);
CREATE UNIQUE INDEX players_login ON public.players USING btree (login) WHERE (login IS NOT NULL);
CREATE UNIQUE INDEX players_shape ON public.players USING btree (shape) WHERE (shape IS NOT NULL);
CREATE INDEX ratings_best ON public.ratings USING btree (kind, rating);
CREATE INDEX seats_name ON public.seats USING btree (name, game) WHERE (name IS NOT NULL);
CREATE INDEX seats_open ON public.seats USING btree (player, game) WHERE ((score IS NULL) AND (player IS NOT NULL));
CREATE INDEX seats_player ON public.seats USING btree (player, game) WHERE (player IS NOT NULL);
CREATE INDEX seats_won_name ON public.seats USING btree (name, game) WHERE (score = 3);
CREATE INDEX seats_won_player ON public.seats USING btree (player, game) WHERE (score = 3);
CREATE INDEX tokens_player ON public.tokens USING btree (player);
CREATE TRIGGER opening_added AFTER INSERT ON public.openings REFERENCING NEW TABLE AS changed FOR EACH STATEMENT EXECUTE FUNCTION public.count_openings('1');
CREATE TRIGGER opening_removed AFTER DELETE ON public.openings REFERENCING OLD TABLE AS changed FOR EACH STATEMENT EXECUTE FUNCTION public.count_openings('-1');
