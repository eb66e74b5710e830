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
CREATE FUNCTION public.callgate_lost_race() RETURNS bigint
    LANGUAGE plpgsql
    AS $$
BEGIN RAISE 'another Callgate call came first; this one reads again' USING ERRCODE = '40001'; END $$;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE public.callgate_api_keys (
    id text NOT NULL COLLATE pg_catalog."C",
    hash text NOT NULL COLLATE pg_catalog."C",
    tenant text NOT NULL COLLATE pg_catalog."C",
    user_id text NOT NULL COLLATE pg_catalog."C",
    body text NOT NULL,
    created_at double precision NOT NULL,
    expires_at double precision,
    revoked_at double precision,
    mac text DEFAULT ''::text NOT NULL
);
CREATE TABLE public.callgate_approvals (
    id text NOT NULL COLLATE pg_catalog."C",
    revision integer NOT NULL,
    scope text NOT NULL COLLATE pg_catalog."C",
    intent text NOT NULL,
    fingerprint text NOT NULL,
    resource text NOT NULL,
    tenant text NOT NULL COLLATE pg_catalog."C",
    user_id text NOT NULL COLLATE pg_catalog."C",
    task text NOT NULL COLLATE pg_catalog."C",
    tool text NOT NULL COLLATE pg_catalog."C",
    version integer NOT NULL,
    state text NOT NULL,
    closed smallint NOT NULL,
    approver text NOT NULL,
    ttl double precision NOT NULL,
    created_at double precision NOT NULL,
    expires_at double precision NOT NULL,
    updated_at double precision NOT NULL,
    decided_by text,
    decided_at double precision,
    execution_id text,
    plan_id text COLLATE pg_catalog."C",
    step_id text,
    request bytea NOT NULL,
    note bytea,
    likeness text DEFAULT ''::text NOT NULL COLLATE pg_catalog."C",
    needed text DEFAULT '[]'::text NOT NULL,
    agreed text DEFAULT '[]'::text NOT NULL,
    waits double precision DEFAULT 0 NOT NULL,
    runs smallint DEFAULT 0 NOT NULL,
    code text,
    replaces text,
    replaced_by text,
    fulfilled_by text,
    due_at double precision,
    mac text DEFAULT ''::text NOT NULL,
    CONSTRAINT callgate_approvals_check CHECK (((state = 'spent'::text) = (execution_id IS NOT NULL))),
    CONSTRAINT callgate_approvals_state_check CHECK ((state = ANY (ARRAY['pending'::text, 'approved'::text, 'rejected'::text, 'spent'::text, 'expired'::text, 'withdrawn'::text, 'superseded'::text, 'void'::text])))
);
CREATE TABLE public.callgate_audit_events (
    id text NOT NULL COLLATE pg_catalog."C",
    at bigint NOT NULL,
    kind text NOT NULL,
    tenant text NOT NULL COLLATE pg_catalog."C",
    user_id text NOT NULL COLLATE pg_catalog."C",
    task text COLLATE pg_catalog."C",
    tool text COLLATE pg_catalog."C",
    version integer,
    system text,
    agent text,
    status text,
    code text,
    business_id text COLLATE pg_catalog."C",
    execution_id text,
    plan_id text,
    answered smallint NOT NULL,
    replayed smallint NOT NULL,
    attempt integer,
    duration bigint,
    detail text NOT NULL,
    mac text NOT NULL,
    link bigint,
    terms text,
    trace_id text,
    idempotency_key text
);
CREATE TABLE public.callgate_audit_inbox (
    id text NOT NULL COLLATE pg_catalog."C",
    at bigint NOT NULL,
    kind text NOT NULL,
    tenant text NOT NULL COLLATE pg_catalog."C",
    user_id text NOT NULL COLLATE pg_catalog."C",
    task text COLLATE pg_catalog."C",
    tool text COLLATE pg_catalog."C",
    version integer,
    system text,
    agent text,
    status text,
    code text,
    business_id text COLLATE pg_catalog."C",
    execution_id text,
    plan_id text,
    answered smallint NOT NULL,
    replayed smallint NOT NULL,
    attempt integer,
    duration bigint,
    detail text NOT NULL,
    terms text,
    trace_id text,
    idempotency_key text,
    mac text NOT NULL
);
CREATE TABLE public.callgate_audit_index (
    term bigint NOT NULL,
    period bigint NOT NULL,
    link bigint NOT NULL
);
CREATE TABLE public.callgate_audit_links (
    number bigint NOT NULL,
    events integer NOT NULL,
    digest text NOT NULL
);
CREATE TABLE public.callgate_breakers (
    name text NOT NULL COLLATE pg_catalog."C",
    revision bigint NOT NULL,
    failures integer NOT NULL,
    open_until double precision
);
CREATE TABLE public.callgate_callers (
    tenant text NOT NULL COLLATE pg_catalog."C",
    tool text NOT NULL COLLATE pg_catalog."C",
    version integer NOT NULL,
    kind text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    calls bigint NOT NULL,
    last_at bigint NOT NULL
);
CREATE TABLE public.callgate_controls (
    id text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL,
    body text NOT NULL
);
CREATE TABLE public.callgate_counts (
    task text NOT NULL COLLATE pg_catalog."C",
    counter text NOT NULL COLLATE pg_catalog."C",
    counts text NOT NULL,
    updated_at double precision NOT NULL
);
CREATE TABLE public.callgate_executions (
    id text NOT NULL COLLATE pg_catalog."C",
    key bytea NOT NULL,
    generation integer NOT NULL,
    intent bytea NOT NULL,
    terms bytea NOT NULL,
    resource bytea NOT NULL,
    tenant text NOT NULL COLLATE pg_catalog."C",
    user_id text NOT NULL COLLATE pg_catalog."C",
    task text NOT NULL COLLATE pg_catalog."C",
    tool text NOT NULL COLLATE pg_catalog."C",
    version integer NOT NULL,
    state text NOT NULL,
    attempt integer NOT NULL,
    downstream_key bytea NOT NULL,
    holding smallint NOT NULL,
    in_doubt smallint NOT NULL,
    doubted smallint NOT NULL,
    settle double precision NOT NULL,
    created_at double precision NOT NULL,
    first_sent_at double precision NOT NULL,
    started_at double precision NOT NULL,
    lease_until double precision NOT NULL,
    deadline double precision NOT NULL,
    ended_at double precision,
    updated_at double precision NOT NULL,
    due_at double precision NOT NULL,
    attention text,
    business_id text COLLATE pg_catalog."C",
    approval_id text,
    plan_id text COLLATE pg_catalog."C",
    step_id text COLLATE pg_catalog."C",
    undoes text,
    undone_by text,
    undo_intent text COLLATE pg_catalog."C",
    request bytea NOT NULL,
    outcome bytea,
    given bytea DEFAULT '\x'::bytea NOT NULL,
    likeness bytea DEFAULT '\x'::bytea NOT NULL,
    undo_likeness text COLLATE pg_catalog."C",
    gives_default smallint DEFAULT 0 NOT NULL,
    with_nulls text COLLATE pg_catalog."C",
    kind text DEFAULT 'proposal'::text NOT NULL,
    revision integer DEFAULT 0 NOT NULL,
    unheard smallint DEFAULT 0 NOT NULL,
    relied_on smallint DEFAULT 0 NOT NULL,
    straggles_until double precision,
    CONSTRAINT callgate_executions_check CHECK (((holding = 0) OR (state = 'PENDING'::text) OR (state = 'ACCEPTED'::text) OR (state = 'UNKNOWN'::text))),
    CONSTRAINT callgate_executions_check1 CHECK (((state = 'PENDING'::text) OR (state = 'UNKNOWN'::text) OR (outcome IS NOT NULL))),
    CONSTRAINT callgate_executions_state_check CHECK (((state = 'PENDING'::text) OR (state = 'SUCCEEDED'::text) OR (state = 'ACCEPTED'::text) OR (state = 'UNKNOWN'::text) OR (state = 'FAILED_RETRYABLE'::text) OR (state = 'FAILED_FINAL'::text) OR (state = 'COMPENSATED'::text)))
);
CREATE TABLE public.callgate_meta (
    name text NOT NULL COLLATE pg_catalog."C",
    value text NOT NULL
);
CREATE TABLE public.callgate_migrations (
    version integer
);
CREATE TABLE public.callgate_names (
    task text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    detail text NOT NULL COLLATE pg_catalog."C",
    target text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.callgate_notices (
    receiver text NOT NULL COLLATE pg_catalog."C",
    link bigint NOT NULL,
    event_id text NOT NULL COLLATE pg_catalog."C",
    event text NOT NULL,
    refusals integer NOT NULL,
    created_at double precision NOT NULL,
    due_at double precision NOT NULL
);
CREATE TABLE public.callgate_places (
    name text NOT NULL COLLATE pg_catalog."C",
    number bigint NOT NULL,
    holder text NOT NULL COLLATE pg_catalog."C",
    held_until double precision NOT NULL
);
CREATE TABLE public.callgate_plans (
    id text NOT NULL COLLATE pg_catalog."C",
    key text NOT NULL COLLATE pg_catalog."C",
    generation integer NOT NULL,
    revision integer NOT NULL,
    name text NOT NULL,
    fingerprint text NOT NULL,
    tenant text NOT NULL COLLATE pg_catalog."C",
    user_id text NOT NULL COLLATE pg_catalog."C",
    task text NOT NULL COLLATE pg_catalog."C",
    state text NOT NULL,
    direction text NOT NULL,
    driver text,
    lease_until double precision NOT NULL,
    created_at double precision NOT NULL,
    updated_at double precision NOT NULL,
    request bytea NOT NULL,
    note bytea,
    aborting text,
    retried_by text,
    CONSTRAINT callgate_plans_direction_check CHECK ((direction = ANY (ARRAY['forward'::text, 'back'::text]))),
    CONSTRAINT callgate_plans_state_check CHECK ((state = ANY (ARRAY['running'::text, 'waiting'::text, 'needs_attention'::text, 'succeeded'::text, 'failed'::text, 'compensated'::text, 'aborted'::text])))
);
CREATE TABLE public.callgate_receivers (
    id text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL,
    tenant text,
    kinds text NOT NULL,
    link bigint NOT NULL,
    seen_at double precision NOT NULL,
    turn bigint DEFAULT 0 NOT NULL,
    free_at double precision DEFAULT 0 NOT NULL,
    gone smallint DEFAULT 0 NOT NULL,
    failures integer DEFAULT 0 NOT NULL,
    fault text,
    fault_at double precision,
    delivered_at double precision
);
CREATE TABLE public.callgate_repeats (
    execution_id text NOT NULL COLLATE pg_catalog."C",
    task text NOT NULL COLLATE pg_catalog."C",
    revision integer NOT NULL,
    used_by text COLLATE pg_catalog."C"
);
CREATE TABLE public.callgate_rests (
    plan_id text NOT NULL COLLATE pg_catalog."C",
    watched text NOT NULL COLLATE pg_catalog."C",
    revision integer NOT NULL
);
CREATE TABLE public.callgate_revisions (
    id text NOT NULL COLLATE pg_catalog."C",
    revision text NOT NULL,
    updated_at double precision NOT NULL
);
CREATE TABLE public.callgate_shares (
    bucket text NOT NULL COLLATE pg_catalog."C",
    holder text NOT NULL COLLATE pg_catalog."C",
    amount text NOT NULL,
    expires_at double precision NOT NULL
);
CREATE TABLE public.callgate_sources (
    task text NOT NULL COLLATE pg_catalog."C",
    id text NOT NULL COLLATE pg_catalog."C",
    source text NOT NULL,
    reply text,
    made text NOT NULL COLLATE pg_catalog."C",
    size integer NOT NULL,
    updated_at double precision NOT NULL,
    marks bytea NOT NULL
);
CREATE TABLE public.callgate_steps (
    plan_id text NOT NULL COLLATE pg_catalog."C",
    step_id text NOT NULL COLLATE pg_catalog."C",
    direction text NOT NULL COLLATE pg_catalog."C",
    execution_id text COLLATE pg_catalog."C",
    outcome bytea NOT NULL
);
CREATE TABLE public.callgate_tallies (
    span integer NOT NULL,
    at bigint NOT NULL,
    tenant text NOT NULL COLLATE pg_catalog."C",
    tool text NOT NULL COLLATE pg_catalog."C",
    version integer NOT NULL,
    measure text NOT NULL COLLATE pg_catalog."C",
    label text NOT NULL COLLATE pg_catalog."C",
    count bigint NOT NULL,
    total bigint NOT NULL
);
INSERT INTO public.callgate_api_keys VALUES ('key_0663e6f877063ae9d76298ae4b', '0cf6a9cf9197d71ee89c3cf214326059', 'acme', 'alice', '{"permissions":["pay"],"roles":[],"name":null,"attributes":{}}', 1798693522.442056, NULL, NULL, 'cdbc542f44b21185196d61b8cf679a0f');
INSERT INTO public.callgate_approvals VALUES ('ap_0663e6f872bcb3db15802e2e71', 0, '5d2622d57960e3b1bb75ab18f47ef1fd', 'a9e1438553e0d0d9b1451edfef9af2a4', 'c519dc40668ce8374add8f5162411735', '9842c1a3c60256b2d8b86d5ee9896bd1', 'acme', 'alice', '会话-1', 'pay', 1, 'pending', 0, 'approve', 3153600000, 1798693522.153614, 4952293522.153614, 1798693522.162808, NULL, NULL, NULL, NULL, NULL, '\x9cdfcefbe72e15df43bac5aae9f1db2518f63e3a8033716e00000012a58a4883719bc6e03e51bb8108481883750d31bce7e9ca01d36fb226290a48c6ba20581e1324eb0df511db3276fab70971ee683bfa3da9eec3e01d311c24535d4f7732d249fef3b9b4d5174cb4aff2a6ec30ecf1ab0acf537a2effd15adb59ab7a8a8fc113bfc19ab1da77210e72c0607f5be259a7d95362185a9c45655bf3ad02b47ab306da0087f597886ce6e1584508f9add538b48dbfe4e35ea1ff36a2dddb509557899168e62ce21ee9567460f48cf41d214531ebb8249a16d2db726ee111ad4637342f9c7c7d469aeaf3fc6ecdd38e75fd9d54c801a09ec49abea63ecc6b193a229b03920be1208fdee04ecbb155c13f3f9d9d9cc12fc0bef4904942450b4a9532831793cac7af149be66e3cf7c434dfc31656a7e2ff51b035c60f5dd1361ca2424a665d2ae18fae53e3e1989da5acda8297ba32d2f1712d4bdb3fb5336147cfd8e3c784a9d177e96fd23326c3f290545a561fc524d5c9da0b2e957b41200ffc48a930e81bbf8cdd1f', NULL, '87c45dce590b98db7ca8', '["approve"]', '[]', 3153600000, 1, NULL, NULL, NULL, NULL, NULL, 'd1589b4eed97b836097e3a8007716141');
INSERT INTO public.callgate_approvals VALUES ('ap_0663e6f872e70eb0e6f253895e', 1, '5d2622d57960e3b1bb75ab18f47ef1fd', 'ca25edbff6a8c8061b3e1fec70c7f768', 'eb35900f112c0851c0bf84d29e345757', '55b6b9507d2f09a013c185ca50475b1e', 'acme', 'alice', '会话-1', 'pay', 1, 'rejected', 0, 'approve', 3153600000, 1798693522.168065, 4952293522.168065, 1798693522.18477, '王经理', 1798693522.179237, NULL, NULL, NULL, '\x9cdfcefbe72e15df43bac5aae9f1db2518f63e3a8118186900000013da931cd457f2e6f22aef0e7eb8d63036677ff0b3086a2d5e7adfc921e460e6f66dc483f3a2e43ec8a3aa05a9f6bd283ad184d04ab6bba1b7faca9da44c6f13b76a21f22ebe7051bcea10c422b9f6432ba72ea24ca50a84a3a990ae93799278e89979439a094753d5e24886f75c91705979c223bc81edeafc8029d9e5da76a2f60cdeb7b337635f735b657e1653d3b350eadcc9dc4fb0ede0d554f19bc72275b17d809b232cc8bbc4cb6f53c92873ed14f8ab543ba6fb6ba6ea063599a227b7fb41b4e93881fc1019b38f79591f23da561daa808a2ddcde1cf3f8b58f04996bf9821275d8144d85c6e7a20176267cf7b4ad55e6f0135ad6ec584956e3b3171ef3dade16d323394cee4544c02d14e79049d1d802c664841d59cfa2782b67b035912477363cd50fbb361a0ce7d929091476252090c0529a37bec52006b82c0ff0e51f73048ab8da47c4d014b98ae8912fd886f2013cfc6f5245af6a44d3a48153edac62d5b1b0ce9e3fa7c38163783a413ca30c650846550939739a2c3633cc', '\x9cdfcefbe72e15df43bac5aae9f1db2518f63e3a8152a916000000145daec1f72eaeed70415327bcab3439e6aa1d4cee4ff2ef4cc530a4', '3849296b1628f80abebc', '["approve"]', '[]', 3153600000, 1, NULL, NULL, NULL, NULL, NULL, '8838667499245c9558cda4d416219bd7');
INSERT INTO public.callgate_approvals VALUES ('ap_0663e6f8761943b9bbf7b798e0', 0, '5d2622d57960e3b1bb75ab18f47ef1fd', '1a9526700c212da96c8075a3ef8124c9', '261811e75ffd441fdd7a667228a49804', '61815b4fb3a5ad97b9f1080b233f79d2', 'acme', 'alice', '会话-1', 'pay', 1, 'pending', 0, 'approve', 3153600000, 1798693522.372498, 4952293522.372498, 1798693522.382422, NULL, NULL, NULL, 'pl_0663e6f8735ceb42cb25ff7327', 'large', '\x9cdfcefbe72e15df43bac5aae9f1db2518f63e3a8d54411a00000018becfddcf996c05ff72907c0d6002d73975b4a749be7ee1d9adacbbca72bf6962ee7cec9937b7e4a1ef0cf054304010173f638534b1eea2400d682040a67e67c7d4e001c18df5e8cbc11efbb47bef9ec425ca78e2bb5c57536beaa423c10ade4bfec0bd619bf29bfd92d88c4c67420ef4f1742747e504aa61b5dca24777de455ec34bbba26278c25d6c8a200a1b1ea7889f22caab960db56319395f2fb5d72de794fc0680c21fef495cb91adbca7bfefcd55867e5aaf7fc9c124ef81fb40d6b7b3f58f7d013c40409e0b0cbc71a564d95070c75bf0e00d9b8a649984af98be419cc39f1cdf4dc4fe5285c5e2e164fbd0f9e52342dd540105de33bcf9bc3b0b1f151cb9eba896f43980a9586ad336905d9e74181346e4de0d1c1a31c2053c84c42815547704ce1e53a3dd13aedec963274a6ba11724ecdc90d20244cf1f5fae39a8d3a3733c4bb41b1299e97eb833a17db5e5b39dbad767738592677b832d98180a7bc6208d5ee1d3b43fb0b69811d4dadcf48819a93340998eee604', NULL, '63af67e2eb0867fb5fcd', '["approve"]', '[]', 3153600000, 1, NULL, NULL, NULL, NULL, NULL, '148ff51e81ff620d521c49540298495a');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e6f86e2d75d2201d7ec47c', 1798693521862005, 'claimed', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_0663e6f86e2c1dcf6d1c45bb3a', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"paid","amount":50,"memo":"退款"},"gates":"tparbevlw"}', '3dcef82e09d89fe79a7e0f553530227a', 1, '2afa3abd676e 7c5c30300085 921d6dcea1d2', '0bc1fb61a024f38aee4bae73565f142f', 'ee71174e7ce0becb2c9203b4b4258312');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e6f86e6cbfe7fd4fc0b2a3', 1798693521878207, 'succeeded', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'succeeded', NULL, 'paid', 'ex_0663e6f86e2c1dcf6d1c45bb3a', NULL, 1, 0, 1, 78105, '{"purpose":"退款","arguments":{"order":"paid","amount":50,"memo":"退款"},"gates":"tparbevlw","cause":"returned"}', '34e4513094fd8e4e81d93f4ba36f4349', 1, '7c5c30300085 921d6dcea1d2', '0bc1fb61a024f38aee4bae73565f142f', 'ee71174e7ce0becb2c9203b4b4258312');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e6f86eb9698e2d7eaf816d', 1798693521897833, 'claimed', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_0663e6f86eb7e14cf302088482', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"declined","amount":50,"memo":"退款"},"gates":"tparbevlw"}', '5c1a3226627fdebcfe69b7cb8fb4fa5a', 1, '7c5c30300085 e2ef0f4827b7 f1373955c54d', '9c6930df4de28979f503370e70cc3c06', 'd993653096c3b9a0d72f746fdb81645f');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e6f86ecd68d7c27637fcd9', 1798693521902952, 'failed', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'failed', 'NO_FUNDS', NULL, 'ex_0663e6f86eb7e14cf302088482', NULL, 1, 0, 1, 21448, '{"purpose":"退款","arguments":{"order":"declined","amount":50,"memo":"退款"},"gates":"tparbevlw","cause":"declined","message":"余额不足"}', 'c56bfa8d23177734c2c1267f68f0ae0f', 1, '7c5c30300085 e2ef0f4827b7 f1373955c54d', '9c6930df4de28979f503370e70cc3c06', 'd993653096c3b9a0d72f746fdb81645f');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e6f86f25e1999dbc6fc009', 1798693521925601, 'claimed', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_0663e6f86f24a139ee42d367a0', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"unavailable","amount":50,"memo":"退款"},"gates":"tparbevlw"}', 'fd974be208d0ea1cd17a416da347bbec', 1, '5880dcee9297 672477c50ac6 7c5c30300085', '1805f7a95578d50a16ad9292a21d7cca', 'a4131afcf2586aded2c5a634fb2c8ec1');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e6f86f4261e25c48cc7fea', 1798693521932897, 'failed', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'failed', 'UNAVAILABLE', NULL, 'ex_0663e6f86f24a139ee42d367a0', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"unavailable","amount":50,"memo":"退款"},"gates":"tparbevlw","cause":"unavailable","message":"The system is unavailable, and nothing happened."}', 'b99dd9f64cd566dc1ac42ac2a49394aa', 1, '5880dcee9297 672477c50ac6 7c5c30300085', '1805f7a95578d50a16ad9292a21d7cca', 'a4131afcf2586aded2c5a634fb2c8ec1');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e6f86f4d2fcdf401fa730f', 1798693521935663, 'call', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'failed', 'UNAVAILABLE', NULL, 'ex_0663e6f86f24a139ee42d367a0', NULL, 1, 0, NULL, 27230, '{"purpose":"退款","arguments":{"order":"unavailable","amount":50,"memo":"退款"},"gates":"tparbevlw","message":"The system is unavailable, and nothing happened."}', '733fbfd2575febfeb9a1e8dc121e9282', 1, '5880dcee9297 672477c50ac6 7c5c30300085', '1805f7a95578d50a16ad9292a21d7cca', NULL);
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e6f86f904f47ff98fe638f', 1798693521952847, 'claimed', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_0663e6f86f8f0642a90af73f48', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"lost","amount":50,"memo":"退款"},"gates":"tparbevlw"}', 'ee3f285a7b0d2b3157e6c8083cf7aadc', 1, '383e7026a773 7c5c30300085 a98dce3ca1cb', 'da72314c518ba263484a7058c312c9cd', '3503cd743e33036ab4a31661a26db307');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e6f86facdd37b2c78d8970', 1798693521960157, 'unknown', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'unknown', 'OUTCOME_UNKNOWN', NULL, 'ex_0663e6f86f8f0642a90af73f48', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"lost","amount":50,"memo":"退款"},"gates":"tparbevlw","exception":"the tool: ConnectionResetError (at release/shop.py:58 in book)","cause":"no answer","message":"It isn''t known whether this happened. It won''t be done a second time."}', '37a1ca406375be4e51b19a2703bb5c76', 1, '383e7026a773 7c5c30300085 a98dce3ca1cb', 'da72314c518ba263484a7058c312c9cd', '3503cd743e33036ab4a31661a26db307');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e6f8700bf5e287dfc136a6', 1798693521984501, 'call', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'unknown', 'OUTCOME_UNKNOWN', NULL, 'ex_0663e6f86f8f0642a90af73f48', NULL, 1, 0, NULL, 47352, '{"purpose":"退款","arguments":{"order":"lost","amount":50,"memo":"退款"},"gates":"tparbevlw","exception":"lookup hook find: ConnectionError (at release/shop.py:65 in find)","message":"It isn''t known whether this happened. It won''t be done a second time."}', '39e1989f0d1c6eb13bfc931b584b5297', 1, '383e7026a773 7c5c30300085 a98dce3ca1cb', 'da72314c518ba263484a7058c312c9cd', NULL);
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e6f87070c58053e99fde01', 1798693522010309, 'claimed', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_0663e6f8706f981231968e7166', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"keyed","amount":50,"memo":"退款"},"gates":"tparbevlw"}', '2a653710fb71e9f9e842550ec63e9478', 1, '72ba6f65b9b8 7c5c30300085 8245df34ceac', '6983bff1a1915261a4ffd84b3069f84b', '9f7e328a4b62c188c0852968e4bd3f53');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e6f8708cbdaa2f6b215c5b', 1798693522017469, 'succeeded', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'succeeded', NULL, 'keyed', 'ex_0663e6f8706f981231968e7166', NULL, 1, 0, 1, 25166, '{"purpose":"退款","arguments":{"order":"keyed","amount":50,"memo":"退款"},"gates":"tparbevlw","cause":"returned"}', 'ed25a0f7573d22241fa3f83190ba602e', 1, '7c5c30300085 8245df34ceac', '6983bff1a1915261a4ffd84b3069f84b', '9f7e328a4b62c188c0852968e4bd3f53');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e6f870c90a2b53e7af74df', 1798693522032906, 'claimed', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_0663e6f870c80d3f9ec23f5c67', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"undone","amount":50,"memo":"退款"},"gates":"tparbevlw"}', '9c3fa7fd63ada8e6155a85f81f1740ad', 1, '7c5c30300085 8afbbdae9c4d 8fd17aa67ea9', '9939815727f3d4d6073433fec4fadcf6', '9ae7eda929e75f455aba92cddbd6ca0c');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e6f870d2bdfb90a2034331', 1798693522035389, 'succeeded', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'succeeded', NULL, 'undone', 'ex_0663e6f870c80d3f9ec23f5c67', NULL, 1, 0, 1, 15651, '{"purpose":"退款","arguments":{"order":"undone","amount":50,"memo":"退款"},"gates":"tparbevlw","cause":"returned"}', 'ab6f111ecd9760727cdf138e221ae12a', 1, '7c5c30300085 8afbbdae9c4d', '9939815727f3d4d6073433fec4fadcf6', '9ae7eda929e75f455aba92cddbd6ca0c');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e6f8717ca971ba38b913ed', 1798693522078889, 'claimed', 'acme', 'alice', '会话-1', 'reverse', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_0663e6f8717b8548c94bae5d92', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"reverse undone","amount":50.0,"memo":""},"gates":"tparelw","compensates":"ex_0663e6f870c80d3f9ec23f5c67"}', 'd29f45e54e9fb7019c893a9a9f914ac4', 2, '29ed784af837 4bcedc3e9a24 7bce67989476', '967cf1daca76d7983c931ca799b48bf0', '771dd5e5df90242d9e38526d28083372');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e6f8718b271d6c8cbacb0a', 1798693522082599, 'succeeded', 'acme', 'alice', '会话-1', 'reverse', 1, NULL, NULL, 'succeeded', NULL, 'reverse undone', 'ex_0663e6f8717b8548c94bae5d92', NULL, 1, 0, 1, 42398, '{"purpose":"退款","arguments":{"order":"reverse undone","amount":50.0,"memo":""},"gates":"tparelw","compensates":"ex_0663e6f870c80d3f9ec23f5c67","cause":"returned"}', 'a796ebe5ac6a325369909f603d5a044e', 2, '29ed784af837 4bcedc3e9a24', '967cf1daca76d7983c931ca799b48bf0', '771dd5e5df90242d9e38526d28083372');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e6f8719b42f4eb1201b10c', 1798693522086722, 'compensated', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'compensated', NULL, 'undone', 'ex_0663e6f870c80d3f9ec23f5c67', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"undone","amount":50,"memo":"退款"},"compensated_by":"ex_0663e6f8717b8548c94bae5d92"}', 'dccf69cc5492af4eef908c19bc8d65f5', 2, '7c5c30300085 8afbbdae9c4d', '9939815727f3d4d6073433fec4fadcf6', '9ae7eda929e75f455aba92cddbd6ca0c');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e6f871d4d09ebb11b11ba1', 1798693522101456, 'claimed', 'acme', 'alice', '会话-1', 'transfer', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_0663e6f871d3ceb09888787f7b', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"accepted","amount":50,"memo":"退款"},"gates":"tparbelw"}', '11955b727d9472ff71bb980d013d81c5', 2, '7c5c30300085 af9bbde0cc27 f57d5849494a', '92b8f6eb100dfbb307dcef7c90bfb09b', '48abf217711a2d67d55690871d5ce4e4');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e6f871fae1f5b065238dd7', 1798693522111201, 'accepted', 'acme', 'alice', '会话-1', 'transfer', 1, NULL, NULL, 'pending', NULL, 'accepted', 'ex_0663e6f871d3ceb09888787f7b', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"accepted","amount":50,"memo":"退款"},"gates":"tparbelw","cause":"accepted"}', '53730ae3951fa727684f759a118a24e4', 2, '7c5c30300085 af9bbde0cc27', '92b8f6eb100dfbb307dcef7c90bfb09b', '48abf217711a2d67d55690871d5ce4e4');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e6f8722294efadb27d6041', 1798693522121364, 'call', 'acme', 'alice', '会话-1', 'transfer', 1, NULL, NULL, 'pending', NULL, 'accepted', 'ex_0663e6f871d3ceb09888787f7b', NULL, 1, 0, NULL, 29379, '{"purpose":"退款","arguments":{"order":"accepted","amount":50,"memo":"退款"},"gates":"tparbelw"}', '96388f8cfd59f2c176fdba2e248a8319', 2, '7c5c30300085 af9bbde0cc27', '92b8f6eb100dfbb307dcef7c90bfb09b', NULL);
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e6f8725bc6363c936dba7a', 1798693522136006, 'claimed', 'acme', 'alice', '会话-1', 'gift', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_0663e6f872595d42972a8f7c84', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"gift","amount":50,"memo":"退款"},"gates":"tparbeqlw"}', '8eca90465b2a2b239ae574f8bb7b1f46', 2, '1188406c2bcd 6dd3dde8b57e 7c5c30300085', '934c929068e3736ecce604ee27e32513', '33b51b21d5f04d0355346c44b2e8c4a0');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e6f8727fb9b2c5b2122874', 1798693522145209, 'succeeded', 'acme', 'alice', '会话-1', 'gift', 1, NULL, NULL, 'succeeded', NULL, 'gift', 'ex_0663e6f872595d42972a8f7c84', NULL, 1, 0, 1, 15419, '{"purpose":"退款","arguments":{"order":"gift","amount":50,"memo":"退款"},"gates":"tparbeqlw","cause":"returned"}', '057061ab982c91bb023180643fd1ad67', 2, '1188406c2bcd 7c5c30300085', '934c929068e3736ecce604ee27e32513', '33b51b21d5f04d0355346c44b2e8c4a0');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e6f872be177a6bf00b3440', 1798693522161175, 'approval_requested', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'needs_approval', NULL, NULL, NULL, NULL, 1, 0, NULL, 8811, '{"purpose":"退款","arguments":{"order":"asked","amount":600,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","switch":"passed","budget":"passed","resource":"passed","approval":"needs_approval"},"asked":"approve","preview":"pay(order=\"asked\", amount=600, memo=\"退款\")\nMove money.","approval_id":"ap_0663e6f872bcb3db15802e2e71"}', '8940d2d8416de9a864c41b861e27fbd7', 2, '05fbd2f7c210 1108f0dced33 b665b33784da', 'bf08373e7fa990846c17efc1d6aecd31', NULL);
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e6f872f9095f08d6010cd7', 1798693522176265, 'approval_requested', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'needs_approval', NULL, NULL, NULL, NULL, 1, 0, NULL, 11885, '{"purpose":"退款","arguments":{"order":"rejected","amount":700,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","switch":"passed","budget":"passed","resource":"passed","approval":"needs_approval"},"asked":"approve","preview":"pay(order=\"rejected\", amount=700, memo=\"退款\")\nMove money.","approval_id":"ap_0663e6f872e70eb0e6f253895e"}', '982ca4a58975bf395f81617add954eb7', 2, '7412a9ddff22 7a53d608fc9a f06996910e5e', 'b35ee8f93bcce1bfd697409c1f22e307', NULL);
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e6f87308ada8e3fcd4add9', 1798693522180269, 'approval_rejected', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, 0, NULL, NULL, '{"purpose":"退款","arguments":{"order":"rejected","amount":700,"memo":"退款"},"note":"太多了","by":"王经理","approver":"王经理","was":"pending","approval_id":"ap_0663e6f872e70eb0e6f253895e"}', 'bf5be97a692ebf9590efac4b9c5a1485', 2, '6321b44d7313 7412a9ddff22 7a53d608fc9a f06996910e5e', 'b35ee8f93bcce1bfd697409c1f22e307', NULL);
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e6f8735e766bb2eee4fcbc', 1798693522202230, 'plan_started', 'acme', 'alice', '会话-1', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'pl_0663e6f8735ceb42cb25ff7327', 0, 0, NULL, NULL, '{"purpose":"退款","plan":"both","steps":{"small":"pay","large":"pay"}}', 'b649aace02848b682f4e1fba5460aadd', 2, NULL, '468b74a3d406b2dbbac97ab6d0cb7a5f', NULL);
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e6f87575be281c4fc1744d', 1798693522339262, 'claimed', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_0663e6f87574d603042896e4eb', 'pl_0663e6f8735ceb42cb25ff7327', 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"plan-1","amount":1,"memo":""},"gates":"tparevlw","step":"small"}', 'f5cff8a1d8134a23906473197927cc26', 3, '07cef90cbc77 58fad73f87df 8cc207844f9d', 'e23ba8d05f5b3e2f501702a18f8332e3', '3247c856d94a500af044fcfe63ab510a');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e6f875bf31156cab935db3', 1798693522358065, 'succeeded', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'succeeded', NULL, 'plan-1', 'ex_0663e6f87574d603042896e4eb', 'pl_0663e6f8735ceb42cb25ff7327', 1, 0, 1, 48347, '{"purpose":"退款","arguments":{"order":"plan-1","amount":1,"memo":""},"gates":"tparevlw","step":"small","cause":"returned"}', '9512fc3fd2f61b0aacf15f4444da2b2a', 3, '07cef90cbc77 58fad73f87df', 'e23ba8d05f5b3e2f501702a18f8332e3', '3247c856d94a500af044fcfe63ab510a');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e6f8761a3e0a08db22c94c', 1798693522381374, 'approval_requested', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'needs_approval', NULL, NULL, NULL, 'pl_0663e6f8735ceb42cb25ff7327', 1, 0, NULL, 20019, '{"purpose":"退款","arguments":{"order":"plan-2","amount":900,"memo":""},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","switch":"passed","resource":"passed","approval":"needs_approval"},"step":"large","asked":"approve","preview":"pay(order=\"plan-2\", amount=900, memo=\"\")\nMove money.","approval_id":"ap_0663e6f8761943b9bbf7b798e0"}', '9b0c910a5c4ce11a0a82b27a8b91262e', 3, '0eba14aaf17a 3f6b1d15ebf3 eb66f3087694', 'a2c240b261fb507067df0e0545011b3b', NULL);
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e6f876a548197a7ec77c54', 1798693522416968, 'plan_waiting', 'acme', 'alice', '会话-1', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'pl_0663e6f8735ceb42cb25ff7327', 0, 0, NULL, NULL, '{"purpose":"退款","plan":"both","message":"Step large is waiting for approval.","reasons":[{"code":"step_needs_approval","facts":{"step":"large"}}]}', '544499c4afdfffd5328d2edfee8ec84f', 3, NULL, NULL, NULL);
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e6f876f42b2b27a6ac02d4', 1798693522437163, 'disabled', 'acme', '王经理', NULL, 'retired', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, 0, NULL, NULL, '{"by":"王经理","message":"It covers all calls of retired in every tenant.","note":"It is retired.","scope":{"tool":"retired","system":null,"tenant":null,"writes_only":false},"set_by":"王经理"}', 'c793030d5a4ed245c3bcc4cdac7be83b', 3, '6321b44d7313', NULL, NULL);
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e6f87708312b1e4026c213', 1798693522442289, 'key_created', 'acme', 'alice', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, 0, NULL, NULL, '{"key_id":"key_0663e6f877063ae9d76298ae4b","permissions":["pay"],"roles":[]}', '11a75438e541114b5b89897823a7e396', 3, NULL, NULL, NULL);
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e6f87769f6900ed511a8be', 1798693522467318, 'claimed', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_0663e6f87768d63c769f1f2846', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"running","amount":50,"memo":"退款"},"gates":"tparbevlw"}', '62581eeedee2dc4806a3a030da18f0d8', 3, '79bcf243be93 7c5c30300085 b391e14cb99d', '76787d86ee92d91e79e34e390b2ac804', 'ef49a4ad12ccd550d145cd3247cc8be0');
INSERT INTO public.callgate_audit_index VALUES (211191252575286, 1715367814, 1);
INSERT INTO public.callgate_audit_index VALUES (208697458849337, 1715367814, 1);
INSERT INTO public.callgate_audit_index VALUES (151628146086696, 1715367814, 1);
INSERT INTO public.callgate_audit_index VALUES (226569795958606, 1715367814, 1);
INSERT INTO public.callgate_audit_index VALUES (97310485680791, 1715367814, 1);
INSERT INTO public.callgate_audit_index VALUES (59681377770678, 1715367814, 1);
INSERT INTO public.callgate_audit_index VALUES (25678847675256, 1715367814, 1);
INSERT INTO public.callgate_audit_index VALUES (152862453798770, 1715367814, 1);
INSERT INTO public.callgate_audit_index VALUES (104730010808619, 1715367814, 1);
INSERT INTO public.callgate_audit_index VALUES (61840820709235, 1715367814, 1);
INSERT INTO public.callgate_audit_index VALUES (124199033719676, 1715367814, 1);
INSERT INTO public.callgate_audit_index VALUES (10031998878646, 1715367814, 1);
INSERT INTO public.callgate_audit_index VALUES (165692950780356, 1715367814, 1);
INSERT INTO public.callgate_audit_index VALUES (66074271832312, 1715367814, 1);
INSERT INTO public.callgate_audit_index VALUES (265219487417677, 1715367814, 1);
INSERT INTO public.callgate_audit_index VALUES (226162550644408, 1715367814, 1);
INSERT INTO public.callgate_audit_index VALUES (138019692395548, 1715367814, 1);
INSERT INTO public.callgate_audit_index VALUES (113406325885638, 1715367814, 1);
INSERT INTO public.callgate_audit_index VALUES (217242131022823, 1715367814, 1);
INSERT INTO public.callgate_audit_index VALUES (47254215681902, 1715367814, 1);
INSERT INTO public.callgate_audit_index VALUES (186426515562955, 1715367814, 1);
INSERT INTO public.callgate_audit_index VALUES (204142076891131, 1715367814, 1);
INSERT INTO public.callgate_audit_index VALUES (127053333519113, 1715367814, 1);
INSERT INTO public.callgate_audit_index VALUES (249516381448119, 1715367814, 1);
INSERT INTO public.callgate_audit_index VALUES (21272509357152, 1715367814, 1);
INSERT INTO public.callgate_audit_index VALUES (136735387287685, 1715367814, 1);
INSERT INTO public.callgate_audit_index VALUES (160655093965266, 1715367814, 1);
INSERT INTO public.callgate_audit_index VALUES (165433497984854, 1715367814, 1);
INSERT INTO public.callgate_audit_index VALUES (211191252575286, 1715367815, 1);
INSERT INTO public.callgate_audit_index VALUES (152813823761485, 1715367815, 1);
INSERT INTO public.callgate_audit_index VALUES (208697458849337, 1715367815, 1);
INSERT INTO public.callgate_audit_index VALUES (226569795958606, 1715367815, 1);
INSERT INTO public.callgate_audit_index VALUES (59681377770678, 1715367815, 1);
INSERT INTO public.callgate_audit_index VALUES (45367693591218, 1715367815, 1);
INSERT INTO public.callgate_audit_index VALUES (152862453798770, 1715367815, 1);
INSERT INTO public.callgate_audit_index VALUES (104730010808619, 1715367815, 1);
INSERT INTO public.callgate_audit_index VALUES (61840820709235, 1715367815, 1);
INSERT INTO public.callgate_audit_index VALUES (10031998878646, 1715367815, 1);
INSERT INTO public.callgate_audit_index VALUES (165692950780356, 1715367815, 1);
INSERT INTO public.callgate_audit_index VALUES (129814058120297, 1715367815, 1);
INSERT INTO public.callgate_audit_index VALUES (226162550644408, 1715367815, 1);
INSERT INTO public.callgate_audit_index VALUES (126145058421176, 1715367815, 1);
INSERT INTO public.callgate_audit_index VALUES (186426515562955, 1715367815, 1);
INSERT INTO public.callgate_audit_index VALUES (204142076891131, 1715367815, 1);
INSERT INTO public.callgate_audit_index VALUES (143236609134252, 1715367815, 1);
INSERT INTO public.callgate_audit_index VALUES (158129868668585, 1715367815, 1);
INSERT INTO public.callgate_audit_index VALUES (136735387287685, 1715367815, 1);
INSERT INTO public.callgate_audit_index VALUES (165433497984854, 1715367815, 1);
INSERT INTO public.callgate_audit_index VALUES (236414369617573, 1715367815, 2);
INSERT INTO public.callgate_audit_index VALUES (152813823761485, 1715367815, 2);
INSERT INTO public.callgate_audit_index VALUES (83351830436388, 1715367815, 2);
INSERT INTO public.callgate_audit_index VALUES (108996410045203, 1715367815, 2);
INSERT INTO public.callgate_audit_index VALUES (226569795958606, 1715367815, 2);
INSERT INTO public.callgate_audit_index VALUES (269918700915018, 1715367815, 2);
INSERT INTO public.callgate_audit_index VALUES (120756728542590, 1715367815, 2);
INSERT INTO public.callgate_audit_index VALUES (136126431532150, 1715367815, 2);
INSERT INTO public.callgate_audit_index VALUES (59681377770678, 1715367815, 2);
INSERT INTO public.callgate_audit_index VALUES (51981083334359, 1715367815, 2);
INSERT INTO public.callgate_audit_index VALUES (34183064982032, 1715367815, 2);
INSERT INTO public.callgate_audit_index VALUES (11248511115504, 1715367815, 2);
INSERT INTO public.callgate_audit_index VALUES (252185875828817, 1715367815, 2);
INSERT INTO public.callgate_audit_index VALUES (19276894055373, 1715367815, 2);
INSERT INTO public.callgate_audit_index VALUES (45367693591218, 1715367815, 2);
INSERT INTO public.callgate_audit_index VALUES (246480476032798, 1715367815, 2);
INSERT INTO public.callgate_audit_index VALUES (271550190145443, 1715367815, 2);
INSERT INTO public.callgate_audit_index VALUES (15485195215441, 1715367815, 2);
INSERT INTO public.callgate_audit_index VALUES (132408397203436, 1715367815, 2);
INSERT INTO public.callgate_audit_index VALUES (104730010808619, 1715367815, 2);
INSERT INTO public.callgate_audit_index VALUES (136735387287685, 1715367815, 2);
INSERT INTO public.callgate_audit_index VALUES (173945489687573, 1715367815, 2);
INSERT INTO public.callgate_audit_index VALUES (10031998878646, 1715367815, 2);
INSERT INTO public.callgate_audit_index VALUES (83156908714713, 1715367815, 2);
INSERT INTO public.callgate_audit_index VALUES (165692950780356, 1715367815, 2);
INSERT INTO public.callgate_audit_index VALUES (134500491787418, 1715367815, 2);
INSERT INTO public.callgate_audit_index VALUES (264336288321118, 1715367815, 2);
INSERT INTO public.callgate_audit_index VALUES (18730098421043, 1715367815, 2);
INSERT INTO public.callgate_audit_index VALUES (226162550644408, 1715367815, 2);
INSERT INTO public.callgate_audit_index VALUES (204142076891131, 1715367815, 2);
INSERT INTO public.callgate_audit_index VALUES (6579134382608, 1715367815, 2);
INSERT INTO public.callgate_audit_index VALUES (7748715399918, 1715367815, 2);
INSERT INTO public.callgate_audit_index VALUES (90686289162443, 1715367815, 2);
INSERT INTO public.callgate_audit_index VALUES (158129868668585, 1715367815, 2);
INSERT INTO public.callgate_audit_index VALUES (200547914712282, 1715367815, 2);
INSERT INTO public.callgate_audit_index VALUES (127623508131618, 1715367815, 2);
INSERT INTO public.callgate_audit_index VALUES (193083440417831, 1715367815, 2);
INSERT INTO public.callgate_audit_index VALUES (165433497984854, 1715367815, 2);
INSERT INTO public.callgate_audit_index VALUES (46099902167095, 1715367815, 2);
INSERT INTO public.callgate_audit_index VALUES (108996410045203, 1715367815, 3);
INSERT INTO public.callgate_audit_index VALUES (69729282026483, 1715367815, 3);
INSERT INTO public.callgate_audit_index VALUES (226569795958606, 1715367815, 3);
INSERT INTO public.callgate_audit_index VALUES (269396865526410, 1715367815, 3);
INSERT INTO public.callgate_audit_index VALUES (59681377770678, 1715367815, 3);
INSERT INTO public.callgate_audit_index VALUES (68856220706322, 1715367815, 3);
INSERT INTO public.callgate_audit_index VALUES (968807122138, 1715367815, 3);
INSERT INTO public.callgate_audit_index VALUES (11248511115504, 1715367815, 3);
INSERT INTO public.callgate_audit_index VALUES (104730010808619, 1715367815, 3);
INSERT INTO public.callgate_audit_index VALUES (194211514377060, 1715367815, 3);
INSERT INTO public.callgate_audit_index VALUES (10031998878646, 1715367815, 3);
INSERT INTO public.callgate_audit_index VALUES (83156908714713, 1715367815, 3);
INSERT INTO public.callgate_audit_index VALUES (165692950780356, 1715367815, 3);
INSERT INTO public.callgate_audit_index VALUES (8585523018871, 1715367815, 3);
INSERT INTO public.callgate_audit_index VALUES (174739315299530, 1715367815, 3);
INSERT INTO public.callgate_audit_index VALUES (258827396609684, 1715367815, 3);
INSERT INTO public.callgate_audit_index VALUES (82114393099561, 1715367815, 3);
INSERT INTO public.callgate_audit_index VALUES (204142076891131, 1715367815, 3);
INSERT INTO public.callgate_audit_index VALUES (133852425338515, 1715367815, 3);
INSERT INTO public.callgate_audit_index VALUES (154764977655709, 1715367815, 3);
INSERT INTO public.callgate_audit_index VALUES (16192373453178, 1715367815, 3);
INSERT INTO public.callgate_audit_index VALUES (94223718822525, 1715367815, 3);
INSERT INTO public.callgate_audit_index VALUES (136735387287685, 1715367815, 3);
INSERT INTO public.callgate_audit_index VALUES (97834376333279, 1715367815, 3);
INSERT INTO public.callgate_audit_index VALUES (165433497984854, 1715367815, 3);
INSERT INTO public.callgate_audit_index VALUES (197439131531677, 1715367815, 3);
INSERT INTO public.callgate_audit_links VALUES (1, 14, 'e84a5aa8ee480c868c766b43a560141c');
INSERT INTO public.callgate_audit_links VALUES (2, 12, '066c17880f9f86d2f95705bbdfec6af1');
INSERT INTO public.callgate_audit_links VALUES (3, 7, 'dcc05daec27b92483a6556f988e32082');
INSERT INTO public.callgate_breakers VALUES ('tool pay', 1, 0, NULL);
INSERT INTO public.callgate_controls VALUES ('["retired",null,null,false,true,"王经理"]', 'switch', '{"tool":"retired","system":null,"tenant":null,"writes_only":false,"admin":true,"by":"王经理","reason":"It is retired.","at":1798693522.4369895,"warning":null}');
INSERT INTO public.callgate_counts VALUES ('6c2658f7df618d17aca8', 'e5ff61d949e1', '[1798693521.7984133,12,0,1798693522.4368033,{}]', 1798693522.597214);
INSERT INTO public.callgate_executions VALUES ('ex_0663e6f86e2c1dcf6d1c45bb3a', '\xc1e8a9ed57ecf4d147fc04315fbf5422', 0, '\x', '\x172a7a1cb78cefd6668d7e6976f0f8dc', '\xb37b42c17867962d2242989608d24e77', 'acme', 'alice', '会话-1', 'pay', 1, 'SUCCEEDED', 1, '\xee71174e7ce0becb2c9203b4b4258312', 0, 0, 0, 0, 1798693521.868428, 1798693521.868428, 1798693521.868428, 1798693522.868428, 1798693531.968428, 1798693521.879967, 1798693521.879967, 1798693521.868428, NULL, 'paid', NULL, NULL, NULL, NULL, NULL, '76e1f8fe082ddabfe8f6349c2431fba5', '\x9cdfcefbe72e15df43bac5aae9f1db2518f63e3a6e5ea56f000000002ab07d4e52c6f9b6deb5d1d46b07c7c01a3edefbd1c9e299f0886e0f0f1436d094e9eb20448e307e72cc513b4b627a241d20462b1802c703e96dd46bc9c7422e427abe3246a684d8537eea632e841ab2b87dc1abf497123f54992574218e1845d906a4937c0109cf4870a7b1b1df30e16c35f4a41589a29c6d357a94a277cb574c5e1d3972808446d5197cdbd773d8fac0a8ab248d262ac8f20150996ae3573d36c9e90fb63b0578a1bb6bae103e4a6b289d2905d4c1982d311bdc1058a72ab4a96f612bf642083790f15bf209186d4535cb7703085e', '\x9cdfcefbe72e15df43bac5aae9f1db2518f63e3a6f3f033500000001ebf8ea352a7d3794eec8958c6f09917848dfb46b106187436bf30c5365248c92035515f1d78bac4b931ea5f58a5ed07f362e6b8443b940ff37ce395f4456f2da0ad2c72925b99dfa10a7291f9fcdeab9d5a5d1349943c75935e1970bb85318b4d5161b19d87a1d8c2f23ae5ecc93c20d0fba93f611a28a97e750d029a24fd5c0434d37b2be4c3337e6722d5c75576a6ecb52afe4a1a33e1953d45f7acfbc0461f8ec8f72007871831489d8090d401440e130', '\x72bb0d12af0ffd546992', '\x0243e4c1c09dfbb131bf', '710caeefdb61e0a6dc89', 0, NULL, 'proposal', 1, 0, 0, NULL);
INSERT INTO public.callgate_executions VALUES ('ex_0663e6f86eb7e14cf302088482', '\xc46c13599a4b17bfbb85e7a88650f3cc', 0, '\x', '\x90c90b30f51fca9df979a1fc848101e1', '\x2bbe8e5f5f63f79e5001b672791fa3bb', 'acme', 'alice', '会话-1', 'pay', 1, 'FAILED_FINAL', 1, '\xd993653096c3b9a0d72f746fdb81645f', 0, 0, 0, 0, 1798693521.898983, 1798693521.898983, 1798693521.898983, 1798693522.898983, 1798693531.998983, 1798693521.904514, 1798693521.904514, 1798693521.898983, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '\x9cdfcefbe72e15df43bac5aae9f1db2518f63e3a70808757000000024bab472cce4f815d8566321dc88914c5a8f1f967160a89dbeb95aaee477674a3ea34148633b4d821ddf40673adb8a0b511605d74294e377d927ef636ad2bf88df4ee416beae59ef9f2a6695f9ee1fff4933ef3ca052c62738f4a7c4e3c912e73f3c06ebbad650a8e111636cf0a80fa41537fa1cba426bba25e4328e063f085ffdd5b70a0fd84ab31acd04cf09163cbc95ec3aeb8e26943b7b51e79c10e57cf1f7ae499c817e7e6ec61c2609f00546d00e45bb303d135feea00192b732695302ec7c98ca717a1bf825e13d5c22d8b33dac4d86a7f6753b39a998c27efb26b2feaa188895747f7', '\x9cdfcefbe72e15df43bac5aae9f1db2518f63e3a70cf3fff000000034f550142806d994512a67c6d207fcae41c6e79e1aa6bf1e4b37604acd9982a1338cdb7add436d0496aebe204fa135d28e2644b8b003e5bf892b9a9557714699ec94d10e354221ddd052d07a5e42d3b7547e4daf29c998110e01e27b2387f3234499fe97f4021adaf05b422512e96b9becb6cde8b791043786c82c4e6fdbd5a651eeec5539a4e7c8b6ab5c260ae8bce81ce8cf08fe94662b0c3124f33a556', '\x50328978c00927fa52c7', '\x6fc4d1b666f1ab6588ce', NULL, 0, NULL, 'proposal', 1, 0, 0, NULL);
INSERT INTO public.callgate_executions VALUES ('ex_0663e6f86f24a139ee42d367a0', '\xa0dbf91eddf3432c47ddbc4238450dda', 0, '\x', '\xf14404039787f4fa96a82f8dfa199306', '\x954ead448b73aa1e7c687797577eba6b', 'acme', 'alice', '会话-1', 'pay', 1, 'FAILED_RETRYABLE', 1, '\xa4131afcf2586aded2c5a634fb2c8ec1', 0, 0, 0, 0, 1798693521.9266, 1798693521.9266, 1798693521.9266, 1798693522.9266, 1798693532.0266, 1798693521.934319, 1798693521.934319, 1798693521.9266, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '\x9cdfcefbe72e15df43bac5aae9f1db2518f63e3a722913d400000004101e3fe90309475d4926ec1a18cce0ce4141aecb82a9f8de0d2ed09b98afba04a04735e98a9179af0683947395ec18accaf936e6d434914ad5638ce9143a6b195635f597ba5c14cf4ceabda6c427bbbe2a5e457a6dbc088cccfe82b93d351f37ccf2fa12787445b736234d2163e49d33e307cf2e7f2ea63ef3eec7bad817fdcb25a525176a49feb84381085c235106fc3169e6a8983e94e04af9165d066286cfd74af2b326a57d5be968b22c34b18868c3999b78afe98e81962eb1bc4c77cf0fc045681dbf009395f565bc0327069b62865adf6f4de9f9764f760f7ddb1896f2b0ac3b4067446212359558110bbd9d482cf5', '\x9cdfcefbe72e15df43bac5aae9f1db2518f63e3a72961eb800000005a8626e496d26844923344da074addf237942b8de5ebbe500a14d78c2419e9e7a7253c5f16c592554b6b001f7b80797599c6846f34cf83d52001df04e8e7529b2ed983e9d4df56435cd3d6c7c564f898b3520d86e175cf2f38430f04ce884a4a765aa9a8e3bf429d3dff4727bd0da2ba33b82b495724db22bb34cb6086f97eae7bda8fdd2fb21a185f7e0b737755a8d97cbd65ff0b26b4f67e9743dd2affaf567bef81e2f5563762788ac4bc9828dc31b920e2ede3321797b337cddef84fcc6476a073d41f4a2d135f7c471849f93bc277d22', '\xd6fdf9089620819c4bfb', '\x02d212352c930ff05410', NULL, 0, NULL, 'proposal', 1, 0, 0, NULL);
INSERT INTO public.callgate_executions VALUES ('ex_0663e6f8706f981231968e7166', '\xb2e10c0fdaacd1813f4fdee9aebbb2f1', 0, '\xfc8bb6d0305be40b7ef168cadc149d9f', '\x07695dbca617f6f64dd26a0ed7bbd3b9', '\x24a99a0786b56e11ee18bcc3bb665635', 'acme', 'alice', '会话-1', 'pay', 1, 'SUCCEEDED', 1, '\x9f7e328a4b62c188c0852968e4bd3f53', 0, 0, 0, 0, 1798693522.011166, 1798693522.011166, 1798693522.011166, 1798693523.011166, 1798693532.111166, 1798693522.018522, 1798693522.018522, 1798693522.011166, NULL, 'keyed', NULL, NULL, NULL, NULL, NULL, '24009b314802400c12e11d8b66b3a6f4', '\x9cdfcefbe72e15df43bac5aae9f1db2518f63e3a7735cf59000000085ce86984769651f390f9476d0979674bb601637e68cd61f2033216121af6c5a59739a7528a8104564fe949012988e0362d82fe81c38965967c15c9245ab6caebf52567bab5bc172c3d15ba0ea784981158f564e82adc1d923769391dd11cc7c7c21131adb53676f5c67f6481f84dd27f855315e5c811d9cc05a5bca22cf4cc4eb500bf3f48f57e71239ce497cd216fcc5965c366b2796f0d3f3d4e481b9c0dcbed4a253fcfbcbe7eb91b3b8804f0ea2ba91f28ad586cf3b973b9fc25ac7ea5ad58c62d834592524236f212c031ac82f0c0f17719da80ab33bb', '\x9cdfcefbe72e15df43bac5aae9f1db2518f63e3a779fcdab000000095ae12c1714d9e7e5f7d7c606c4f7747d14b49bb83f78a679821899a897715fcb148c78ea9b36b0b12aee54b5c16538cdbf183ea6ebdefdc6fa660d6cc63ada6678ffffb34849ece39c4b3085d13ecedc587cfe602b3a1c2ce32df21cd90f0ae60f202068e97dd28d6086e4fa339e39595402dfb8a2b6f48776dbfc509e655e4f34d3ef1a840730c29b3b0c96653b50ca9f93cf45b8851ec77e03c6637b938958e3c7c96a6397d99ec13b6888c219aa7ecb14d320ce', '\x4c6f631bc74a7e12e429', '\x3e88900b6319c970224f', 'bb373a7bc795ec424b6d', 0, NULL, 'proposal', 1, 0, 0, NULL);
INSERT INTO public.callgate_executions VALUES ('ex_0663e6f8717b8548c94bae5d92', '\x2d00ef5e1a1704607e21c0e1f45c23c7', 0, '\xe17b17d871bb5ecb22195aa3744098e8', '\x809225e9d3307d3f21bc23cc99a0588f', '\x95e512b5dc0dd60cb5d02d90add099e0', 'acme', 'alice', '会话-1', 'reverse', 1, 'SUCCEEDED', 1, '\x771dd5e5df90242d9e38526d28083372', 0, 0, 0, 0, 1798693522.080181, 1798693522.080181, 1798693522.080181, 1798693523.080181, 1798693532.1801808, 1798693522.090861, 1798693522.090861, 1798693522.080181, NULL, 'reverse undone', NULL, NULL, NULL, 'ex_0663e6f870c80d3f9ec23f5c67', NULL, NULL, '\x9cdfcefbe72e15df43bac5aae9f1db2518f63e3a7b4ca3270000000c03e3b48ddc8232ad03278a342ae4bd3566bece124937ac3e5b65fa2616fba76830b2e871042448858e168bb6a1f7bb7c6bdc9541a35a5d9be6a16e27dbf510444727eb3807abbb32f87ee42cd0c2d95539ce8c816007731a64625dca3178fc20071f9239a1e81eb1afc6519b245d89610ea9d8ef3a2fd5ec8346fcb2a2ff540d51a3246a3de637cf4cb70b5bf3ccf7067ac812e2d6882a385aa809b822d70803d560e150d436986d9b298eb647b08c89a4a25d5605d0c317d66c3b58785103e8d351f42cd9db3aa5d2dfee74e362215391c8fd8f0708562f7b153de91500f8cb61626512eab091e7badef5e674b47294a6300371626fb7501018361bd3aedd1de4d4db76d61f8734ebde31fb8053ff15f82c1fb5f2c689fa56a04867ff4e55872d0724df37be12be3f6be067185cd6980deea7d409bac7aa51d2a30a80', '\x9cdfcefbe72e15df43bac5aae9f1db2518f63e3a7b7d8e410000000d9d99b5364eaf6a6bf30183aaffd6ec527e5d73e353a8e3795732b859116c22b1b50c114ef8103e70ceb46c4a6f8d7be9e0c596d86f5c8db57487e51c3e6ea09eda1d43f07f0d6193ce123c816a1e3a5dead788a64ffece2c592a7466f9800f331aa1f639c13e13a68535f2a8e5d6a1c7459980cef513ea7345828b57f1', '\xa0ccec283f46f705c572', '\x8a2e772fddb37d04a37a', NULL, 0, NULL, 'compensation', 1, 0, 0, NULL);
INSERT INTO public.callgate_executions VALUES ('ex_0663e6f870c80d3f9ec23f5c67', '\x049b10c1db7247f6c6faa9952f440ce5', 0, '\x', '\x11951f0548b80a6164e587a1980a5e5e', '\x05fe0a43bc76452b970ab2eb0dc53fc3', 'acme', 'alice', '会话-1', 'pay', 1, 'COMPENSATED', 1, '\x9ae7eda929e75f455aba92cddbd6ca0c', 0, 0, 0, 0, 1798693522.033682, 1798693522.033682, 1798693522.033682, 1798693523.033682, 1798693532.133682, 1798693522.036045, 1798693522.090861, 1798693522.033682, NULL, 'undone', NULL, NULL, NULL, NULL, 'ex_0663e6f8717b8548c94bae5d92', 'e17b17d871bb5ecb22195aa3744098e8', '\x9cdfcefbe72e15df43bac5aae9f1db2518f63e3a788f0a470000000a618ae3f4b1e1e6ed8965f10cec38a2466550aaa7b302e6c698426bec28e4118789be1d0cb2656c9e1a6d6a15a487aeddcfa0ca9c74820aaf95f0a9f77b5a933ba812425e03468f7606323a79dffae0d27495ca6dc816d81200598f57825b6fe88427f51978946d35fb5a0c333f2d0ee94bc1d603e644b83069963f6a26c3c0929df7e351c2024ff8e11df16bd8c3f7cd23fa77d7106df327fb4a2995587c0697a59213d79ec7cdfc142e564f3ffa4e24c75404dadfdb46ae647d6405a8850cad137f95c29a5e5f43af0ead00d931f00df02d030038123077cfbf283310d1', '\x9cdfcefbe72e15df43bac5aae9f1db2518f63e3a78b1c0e30000000b6c8dc168e7cb2bf61598319dc24c24bbc7d95a13b318671324128f0bb196a4dd153c6736c3f4ab9d3e657356948e4be2c0321b1567f2249a63a67c14e4c04258cf3d4c3c7a16a029b562b4bd7e82f34619a78628522bcb0915e5d67ceb342191342fd3f84a7826f0826a17684044f1f35afa29668ab38b3581ab03de5f849eec782585e299d3dcbf45202b78fb865bc1aa09430ce761bb3fd1b0f900d5fca8ed7ca346f9907d004930188c672466964ae758cafd50f6d0de', '\xd2c5d0a28d7ded007322', '\xdfcabcbdafd3576fa417', '8a2e772fddb37d04a37a', 0, NULL, 'proposal', 2, 0, 0, NULL);
INSERT INTO public.callgate_executions VALUES ('ex_0663e6f872595d42972a8f7c84', '\x699df20e20e50adc63f1429c46b31a6d', 0, '\x', '\xbdfbb79e17ecc19dee9c59006b8bdc7c', '\xba89dbe60add88b1881af657b7f55632', 'acme', 'alice', '会话-1', 'gift', 1, 'SUCCEEDED', 1, '\x33b51b21d5f04d0355346c44b2e8c4a0', 0, 0, 0, 0, 1798693522.141279, 1798693522.141279, 1798693522.141279, 1798693523.141279, 1798693532.241279, 1798693522.146284, 1798693522.146284, 1798693522.141279, NULL, 'gift', NULL, NULL, NULL, NULL, NULL, NULL, '\x9cdfcefbe72e15df43bac5aae9f1db2518f63e3a7eb3e2bd0000001018b8cd2e9e3ff9c3dbebca27379c32b2d32d4a493e7ddddcec35ebc7960f6263de6ce7a3c557ca86103cdfd2406ec6bc65e5262218f47bb44312c84e91317c4646e279a61441dd850f10ea145b2f49f30bc8ae0b21b64bb19e956610fee5ec411d97aeb2ff20727f7e5f651b5cb5c8b805ae5320f8b2759e9c78adca633bd0e4b158bf6446744b2bcb92901cb354b1c80da25a9346d49f10a866a03b7fd7cf245857e31c713cd49bf8def07b2870ec491f6b8a46298195342eb1d5e65530acd6e2bf5769ddc51b71ba5dc062030dabb5431759b4ba92', '\x9cdfcefbe72e15df43bac5aae9f1db2518f63e3a7f321ed60000001118d85b924cb8f161bcae961a1200d73d47f3156355c308f533603c8aec8308fd8135b5f060cd3d8fa36ea75af5d2767059884bdde937d36d307e2470a0d26b5c3b503d1d0529f4ab659f4059bbfabeb5f342278bb1f90606a89b61ca910835ddfe45c205033150', '\x4318dc44c3c9116f2dbf', '\xf6c28fdc790aea1dbecc', NULL, 0, NULL, 'proposal', 1, 0, 0, NULL);
INSERT INTO public.callgate_executions VALUES ('ex_0663e6f871d3ceb09888787f7b', '\x162e6270d9f2f349b2ce05c88e80ca68', 0, '\x', '\x3224a7dc0b8160ad3e44d6f2033f1f12', '\x3957d5b2b809f710f87b71522be175ce', 'acme', 'alice', '会话-1', 'transfer', 1, 'ACCEPTED', 1, '\x48abf217711a2d67d55690871d5ce4e4', 1, 0, 0, 0, 1798693522.103361, 1798693522.103361, 1798693522.103361, 1798693523.103361, 1798693532.2033608, 1798693522.115159, 1798693522.115159, 1798693522.2674646, NULL, 'accepted', NULL, NULL, NULL, NULL, NULL, NULL, '\x9cdfcefbe72e15df43bac5aae9f1db2518f63e3a7ca508130000000ef237f4fc5392a7e25f133ce0e1067f63451ceddc0a113b51de79dbcdfc2734c7de67e2fde6fe6935af6504b62f93a4145849db1a4d98fa1db6a671cba467e024ac48dc65b23c85b7668c71562cf6c164cfae049ad978a7d5affbe170e44bd157b3b0647d91bfca131c38327d537e88f97195ebc934b326aca2368d08c2a14dafc4f7071c987138de804d4bbc52b88745f5e2f702bb7255478f6b40eeccac3015e2adca0daecdf5224006331b31868f38a790a8298ff76fc6f164dd7189c676927635db74ed5e10dfa59e334dc105e250105d7d278b29e5fa020be2f3711250c176c624fbdff9', '\x9cdfcefbe72e15df43bac5aae9f1db2518f63e3a7d25bd190000000f6d24293da972ed1869bcb40c83307f4862b2d5e6f363aff7aaf9f8474fa6a76171f8783bb05a1f7ae259dd0133918e7993a8532a852bb8cb40dfd4283776a697ebf14a764b9dbdf9345e63e60f582dbba416dedd7cd1be9b79e62b89adc55a3d68c10bae53bfe2d2b19916f59ace97', '\xef6a840e7c6e0784fa41', '\xdd9972e9bc6eb2811255', NULL, 0, NULL, 'proposal', 1, 1, 0, NULL);
INSERT INTO public.callgate_executions VALUES ('ex_0663e6f86f8f0642a90af73f48', '\xdfd0d2fe7d5f89335259137d129ade2d', 0, '\x', '\xd6bafd77a3bc27e3680897600d155e88', '\xbb7d0b1e0704c46825e514756513c4d1', 'acme', 'alice', '会话-1', 'pay', 1, 'UNKNOWN', 1, '\x3503cd743e33036ab4a31661a26db307', 1, 0, 1, 0, 1798693521.955826, 1798693521.955826, 1798693521.955826, 1798693522.955826, 1798693532.055826, 1798693521.961952, 1798693521.961952, 1798693522.503537, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '\x9cdfcefbe72e15df43bac5aae9f1db2518f63e3a73c8ad0300000006e76a26954af4a7270bca5228195e6ed02f224b9c33b21ecbe3cd54d13b6e0da5da43c704226c9adab9764d021d484673d21f76a79b50b7f773d31b925fdef6ee20792f16936e07c98da7456dba43223a4aed9f21199b4929cc50160e98f9796c2d0fcc854f767d044f7c8a0424a1708673c090ab4a9536cfbfdfb8dec62e7a72eac379346dc8da7f9a0aae72111244e2eaeaaab1753b69055faccec25aa31398c9d27d08218e9e958f2da2498fea9d0982f7fdb186bc0b441fe65cf172ce6b573a05832a11bee31f582e55eefd1512ac3762cc4b7dce', '\x9cdfcefbe72e15df43bac5aae9f1db2518f63e3a7438bc9000000007ca7240fe158016d5e666e8a5f5ccddad083c02430fccecc98818a68974ded839fdc67d5bc7e60239b13fb87f270ea4983a4db14c87e71c67a737bfd745cfe22e8604419ad1dfe3039b97922a68d0fb0c7f55e3bc708defb850d08553376bfd6110e3b03eb4dcf1fec400c2537029e526d5a9b6b9e34841de2f22d3e4e71e4b62489c4ca08b1b7c1ac5aac33c60835d0737e28efee5cde78011346b266603198469fae03c6baf8985944d942c17951e70e3c9128c7fe46c1f1dd62f92e697b55429a96e25f0ef4fc7bc40a72f63eb1b3dddb0c096a214228ee8bb4ae56b4c6b93aa170b80773c116fd4a1c4f2256cce3378428259bdb5d0c0ece3a5f7667c45e52dcf2569efc08451e4e26dad6638e1f6866b48ca44498b0b690a16291d6729aa18a430306b2f1dfa2c1daeba817680b75a5a07e181090a78fb040fcac0956209f781', '\x372bcf16e2b0c7a2197c', '\x3a6b75c05b349d8d17e3', NULL, 0, NULL, 'proposal', 1, 1, 0, NULL);
INSERT INTO public.callgate_executions VALUES ('ex_0663e6f87574d603042896e4eb', '\x9d25c16810bece41eb1bdff1f11031e8', 0, '\x', '\x7116c835cef61a7e9f0ecd5e2ccbfd5f', '\x594856e7349f0ff2a505bca591995cea', 'acme', 'alice', '会话-1', 'pay', 1, 'SUCCEEDED', 1, '\x3247c856d94a500af044fcfe63ab510a', 0, 0, 0, 0, 1798693522.345022, 1798693522.345022, 1798693522.345022, 1798693523.345022, 1798693532.4450219, 1798693522.359253, 1798693522.359253, 1798693522.345022, NULL, 'plan-1', NULL, 'pl_0663e6f8735ceb42cb25ff7327', 'small', NULL, NULL, 'f294d8a6501431d598bed26b97127740', '\x9cdfcefbe72e15df43bac5aae9f1db2518f63e3a8ad1cf7700000016bf79655d9909868150f241d6139dd9fcb45bd925e727eff1d0f97d7369d8b5190d49462ad627a3e0d7c7218d214b7f487adf40bdb669301fb5d03aa426ac2ffbf40750a289c1a5dcdb8aa6b8ab752354d6ea97d62dec6ce8eca3e273b619b46089ee80450e49178ccbd38e267850fdb4d965ba76d04f4a9805cf7d34379ae7c44b39450bd0b3774cd218b88bd8ad354eda61dc2cfe85624c8dd9ba484dcbb71e2cee8ff8199be9cf0472ab7ff015ad066109969985c076727b42a2d58e2023ddfc6d0985ecaf2c4a027cb31dbd007de90f2cf34ad2b8894ed037e482ba0c93e856a68cf0d0feaba3431bbc27c7be57e3088f41a0c2168d898c154b9041bd83aec57af2e8d8460943c41ea9', '\x9cdfcefbe72e15df43bac5aae9f1db2518f63e3a8be872060000001788fe7f64e2a53eea2d1c2b8f6232b9c0cc86f12e554f8c6658dc09e12664c36360b37b7aa759181fa946be081f3859adf572b6bb424c7adad15589cd1a3d88ef7a02ba5c675b934eb6e4a34ff29012d25a482044d8afc62f0e1201d5ffbfebc225357caf54442e732cddc5acb5b70d01580a6f42342a0bc34d117b75f64f41c8963c3f09d694f212110bb0598fb2386e3fc89ecc08eb6439000e0ba338921595172e123baec8aeb620db9038b0d59c77eeefbcef1b30', '\xc525423726f2b4771bba', '\x822f4a12aaae7ec388cc', '9fa860e77bd1785b0fe7', 0, NULL, 'plan_step', 1, 0, 0, NULL);
INSERT INTO public.callgate_executions VALUES ('ex_0663e6f87768d63c769f1f2846', '\x636456d7ca2dbd15a1e3ceeafa15d85f', 0, '\x', '\xe3bb1fae60b8a0c3b30f9936fd805167', '\xc9def74694d7a7894b6c62e01b0d3fb1', 'acme', 'alice', '会话-1', 'pay', 1, 'PENDING', 1, '\xef49a4ad12ccd550d145cd3247cc8be0', 1, 0, 0, 0, 1798693522.468815, 1798693522.468815, 1798693522.468815, 1798693523.55812, 1798693532.568815, NULL, 1798693522.468815, 1798693522.468815, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '\x9cdfcefbe72e15df43bac5aae9f1db2518f63e3a9273657c0000001bd6391fcae8aaf9f78161c9d64133e610b47dbcfe563bbdfb58368c67538f52d30c946644f75c4c0a9da8fa3ba4459a71c0620b9356b78b62625bd7908a7cedb063d9aec2e8cd0aaab7bd562b7862a098fe4173ea68422571795943b797811df0434e65409cc0b8e877f429c7bfc8459911a64ceed7c5c47d87cfb8de4b61768ee60c4ecb9696e294dbe0a36a57be997a1d6352f62a6488f947cd827bff75d542fbda73af87cdb125d21bea160dc2e1fe0f6402b8ac683cd663aaa6c6d67f15f8fbfb77ba1cfd12aa44468a918427b88930cebe0b645f7d2334796869d6afe55764', NULL, '\x23a34c36926a1c6918e0', '\x1369a50b453ac1fc5429', NULL, 0, NULL, 'proposal', 0, 1, 0, NULL);
INSERT INTO public.callgate_meta VALUES ('tallied', '0');
INSERT INTO public.callgate_meta VALUES ('data_key', 'c9e4d72f31d4eb0aa0d6d669ca2df8834434557e7d510b9e31528867653a984089afcd96fac0464bdcdf3b886468c4849cd36650ed672f410f7ff9ce2d303074');
INSERT INTO public.callgate_meta VALUES ('anchor', '0::84cc3ca30ebcc1864f0372893b53b513');
INSERT INTO public.callgate_meta VALUES ('head', '3:dcc05daec27b92483a6556f988e32082:2d6e4ee793dd6354a553cb077d8cf0b0');
INSERT INTO public.callgate_migrations VALUES (1);
INSERT INTO public.callgate_migrations VALUES (2);
INSERT INTO public.callgate_places VALUES ('lock lookup ex_0663e6f86f8f0642a90af73f48', 0, 'hd_0663e6f873fb10c68068593cb4', 0);
INSERT INTO public.callgate_plans VALUES ('pl_0663e6f8735ceb42cb25ff7327', '0005572e8a9e8b4be89d01a2d542fb66', 0, 3, 'both', 'af61c8911d00137285a6121435371ef8', 'acme', 'alice', '会话-1', 'waiting', 'forward', NULL, 0, 1798693522.203478, 1798693522.418196, '\x9cdfcefbe72e15df43bac5aae9f1db2518f63e3a82a595a50000001578326f16b3a9b1a9e61ea4bbda24d5ed01226cfb21250c41da0fe059d702ca5704b41050c4412b15be303b9545e462a36edd96c4ce10c604050d7d058a1a245eab0216dd35d8e1b290b19f0239c64fad7d29d0cd8fd52eee97c7adb25fba2c99bfc29174531ea583ab7c8f8dbaa22e1dc8980d4d2f247a45b9e21bc543b91e92ce23fa50d638c68353f1ff7619b456d0e5499614ea532df1591504ad5fd575503bf115deb4462ba0a36b4a11566a6cb1097ea0f8a0dbad4c77b66cba9a22d0cfc2dd006bc2d75f781ed4588a44b3683e8e195048e534a473224e981b917b2ab7b1075fbd451b11965ceac45b893452b0e93ffcf91e24d0c381368b61b49d4aa3bd9886eced170f24dd8fcbe647e24ed08efaab0c6762861c00b0e87674e9', '\x9cdfcefbe72e15df43bac5aae9f1db2518f63e3a8f730ada0000001af6083f3681b556550ed7187d89976ce95a1e9986806a7f424979c601f4f684e2946bfee611b64cc33fbf3973809e370978d8353274d82d8381dc5ddffc384f08ab7d51d1c9200baa58', NULL, NULL);
INSERT INTO public.callgate_rests VALUES ('pl_0663e6f8735ceb42cb25ff7327', 'pl_0663e6f8735ceb42cb25ff7327', 3);
INSERT INTO public.callgate_rests VALUES ('pl_0663e6f8735ceb42cb25ff7327', 'ex_0663e6f87574d603042896e4eb', 1);
INSERT INTO public.callgate_rests VALUES ('pl_0663e6f8735ceb42cb25ff7327', 'ap_0663e6f8761943b9bbf7b798e0', -1);
INSERT INTO public.callgate_revisions VALUES ('b37b42c17867962d2242989608d24e77', 'ev_0663e6f86e2d75d2201d7ec47c', 1798693521.868428);
INSERT INTO public.callgate_revisions VALUES ('2bbe8e5f5f63f79e5001b672791fa3bb', 'ev_0663e6f86eb9698e2d7eaf816d', 1798693521.898983);
INSERT INTO public.callgate_revisions VALUES ('954ead448b73aa1e7c687797577eba6b', 'ev_0663e6f86f25e1999dbc6fc009', 1798693521.9266);
INSERT INTO public.callgate_revisions VALUES ('bb7d0b1e0704c46825e514756513c4d1', 'ev_0663e6f86f904f47ff98fe638f', 1798693521.955826);
INSERT INTO public.callgate_revisions VALUES ('24a99a0786b56e11ee18bcc3bb665635', 'ev_0663e6f87070c58053e99fde01', 1798693522.011166);
INSERT INTO public.callgate_revisions VALUES ('05fe0a43bc76452b970ab2eb0dc53fc3', 'ev_0663e6f870c90a2b53e7af74df', 1798693522.033682);
INSERT INTO public.callgate_revisions VALUES ('95e512b5dc0dd60cb5d02d90add099e0', 'ev_0663e6f8717ca971ba38b913ed', 1798693522.080181);
INSERT INTO public.callgate_revisions VALUES ('3957d5b2b809f710f87b71522be175ce', 'ev_0663e6f871d4d09ebb11b11ba1', 1798693522.103361);
INSERT INTO public.callgate_revisions VALUES ('ba89dbe60add88b1881af657b7f55632', 'ev_0663e6f8725bc6363c936dba7a', 1798693522.141279);
INSERT INTO public.callgate_revisions VALUES ('a3c4410383dc8defc20ecf5eca065f70', 'ev_0663e6f8725bc6363c936dba7a sum 1 0', 1798693522.141279);
INSERT INTO public.callgate_revisions VALUES ('9842c1a3c60256b2d8b86d5ee9896bd1', 'ev_0663e6f872be177a6bf00b3440', 1798693522.162808);
INSERT INTO public.callgate_revisions VALUES ('55b6b9507d2f09a013c185ca50475b1e', 'ev_0663e6f872f9095f08d6010cd7', 1798693522.177426);
INSERT INTO public.callgate_revisions VALUES ('594856e7349f0ff2a505bca591995cea', 'ev_0663e6f87575be281c4fc1744d', 1798693522.345022);
INSERT INTO public.callgate_revisions VALUES ('61815b4fb3a5ad97b9f1080b233f79d2', 'ev_0663e6f8761a3e0a08db22c94c', 1798693522.382422);
INSERT INTO public.callgate_revisions VALUES ('c9def74694d7a7894b6c62e01b0d3fb1', 'ev_0663e6f87769f6900ed511a8be', 1798693522.468815);
INSERT INTO public.callgate_shares VALUES ('a3c4410383dc8defc20ecf5eca065f70', 'ex_0663e6f872595d42972a8f7c84', '0', 4952293522.141279);
INSERT INTO public.callgate_steps VALUES ('pl_0663e6f8735ceb42cb25ff7327', 'large', 'forward', NULL, '\x9cdfcefbe72e15df43bac5aae9f1db2518f63e3a8d72b735000000195dde0c5672640674668fe6eb4ed44e0bf12f5c978a6cf0fff97fdd85b9026c6948f7ceedeaddf8437e5a413ba985ced07985dbf4f40d864176910cae1fc55492a53b499d7dc1fe157d8358190d18b04361f22c34460794692a63166eb665bd23c666204721effdc1072eb025a37984fc7529d8e162ab70b12aa48ff350cc193f26d8b47d21e0a9acef5480d5fa43bcd63d0d28b8b42869a4aa250eee19d084e9fc9a30638fdc36d95fb4d58c779ade9c07937e0345bad80b2b7121f9068ef1a38e4ff3464fc70219cc6a10c8138ef57f2c2298c1ee8595cae5bacea43e22cc3c72807f489fa3344d2a2b052cc713a1804b5c2aef948a61133f661a02d69401a83d0f1b45b01b7578e89838d4e0c397b3ff9cc5b3b6114d9aa8b46374cf0c88215b6a5aacb9927fc68d01741cd4ab60f40e3a2a5aa2a7094fb97900db2c5e60a584d412332ca68da888a42a9728276073de84fdf78476f2426988ee4e3310532d94b1507cb02aa12791ff4405044d31ea6f8e7556cc8aaae22a0c177d41b38ecc70203f0ee3edf9c36789ce791d38569bb9329607bc8dd3e759c06cdd061fb7dfa9e7f0e0142e366500cb3260a4fc491ce651467f3e2ff35bd9df869c2f584343e815c16e93ad13829dbae57768b33eda01ff87efb0c6d01957d5683c9c52eb451f21c5c64fe08d26cbccbd1664fe4fdf6b4e218a6a987ed599542e76ec00590bc382d94327f8589916217f8c6c95a885617b77489b9c1eba761f771b94a21798226ddb5dd5758b54cfc05fd97e2c35c4550582dd72b869d02633dbf1e820101483da86239d16d915f982ab08969b768e326ce57bcf892ee5c4c50b11c44b76f04f9f3de8');
ALTER TABLE ONLY public.callgate_api_keys
    ADD CONSTRAINT callgate_api_keys_hash_key UNIQUE (hash);
ALTER TABLE ONLY public.callgate_api_keys
    ADD CONSTRAINT callgate_api_keys_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.callgate_approvals
    ADD CONSTRAINT callgate_approvals_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.callgate_audit_events
    ADD CONSTRAINT callgate_audit_events_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.callgate_audit_inbox
    ADD CONSTRAINT callgate_audit_inbox_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.callgate_audit_index
    ADD CONSTRAINT callgate_audit_index_pkey PRIMARY KEY (term, period, link);
ALTER TABLE ONLY public.callgate_audit_links
    ADD CONSTRAINT callgate_audit_links_pkey PRIMARY KEY (number);
ALTER TABLE ONLY public.callgate_breakers
    ADD CONSTRAINT callgate_breakers_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.callgate_callers
    ADD CONSTRAINT callgate_callers_pkey PRIMARY KEY (tenant, tool, version, kind, name);
ALTER TABLE ONLY public.callgate_controls
    ADD CONSTRAINT callgate_controls_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.callgate_counts
    ADD CONSTRAINT callgate_counts_pkey PRIMARY KEY (task, counter);
ALTER TABLE ONLY public.callgate_executions
    ADD CONSTRAINT callgate_executions_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.callgate_meta
    ADD CONSTRAINT callgate_meta_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.callgate_names
    ADD CONSTRAINT callgate_names_pkey PRIMARY KEY (task, name, detail, target);
ALTER TABLE ONLY public.callgate_notices
    ADD CONSTRAINT callgate_notices_pkey PRIMARY KEY (receiver, link, event_id);
ALTER TABLE ONLY public.callgate_places
    ADD CONSTRAINT callgate_places_pkey PRIMARY KEY (name, number);
ALTER TABLE ONLY public.callgate_plans
    ADD CONSTRAINT callgate_plans_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.callgate_receivers
    ADD CONSTRAINT callgate_receivers_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.callgate_repeats
    ADD CONSTRAINT callgate_repeats_pkey PRIMARY KEY (execution_id, task);
ALTER TABLE ONLY public.callgate_rests
    ADD CONSTRAINT callgate_rests_pkey PRIMARY KEY (plan_id, watched);
ALTER TABLE ONLY public.callgate_revisions
    ADD CONSTRAINT callgate_revisions_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.callgate_shares
    ADD CONSTRAINT callgate_shares_pkey PRIMARY KEY (bucket, holder);
ALTER TABLE ONLY public.callgate_sources
    ADD CONSTRAINT callgate_sources_pkey PRIMARY KEY (task, id);
ALTER TABLE ONLY public.callgate_steps
    ADD CONSTRAINT callgate_steps_pkey PRIMARY KEY (plan_id, step_id, direction);
ALTER TABLE ONLY public.callgate_tallies
    ADD CONSTRAINT callgate_tallies_pkey PRIMARY KEY (span, at, tenant, tool, version, measure, label);
CREATE INDEX callgate_approvals_due ON public.callgate_approvals USING btree (due_at) WHERE (due_at IS NOT NULL);
CREATE INDEX callgate_approvals_intent ON public.callgate_approvals USING btree (intent);
CREATE INDEX callgate_approvals_likeness ON public.callgate_approvals USING btree (likeness, expires_at);
CREATE INDEX callgate_approvals_plan ON public.callgate_approvals USING btree (plan_id) WHERE (plan_id IS NOT NULL);
CREATE INDEX callgate_approvals_rejected ON public.callgate_approvals USING btree (scope, resource, decided_at) WHERE (state = 'rejected'::text);
CREATE INDEX callgate_approvals_resource ON public.callgate_approvals USING btree (resource, expires_at);
CREATE INDEX callgate_approvals_state ON public.callgate_approvals USING btree (state, expires_at);
CREATE INDEX callgate_approvals_task ON public.callgate_approvals USING btree (task, user_id, id);
CREATE INDEX callgate_approvals_user ON public.callgate_approvals USING btree (user_id, id);
CREATE INDEX callgate_audit_events_link ON public.callgate_audit_events USING btree (link);
CREATE INDEX callgate_audit_events_task ON public.callgate_audit_events USING btree (task, id);
CREATE INDEX callgate_executions_attention ON public.callgate_executions USING btree (id) WHERE (attention IS NOT NULL);
CREATE INDEX callgate_executions_business ON public.callgate_executions USING btree (business_id) WHERE (business_id IS NOT NULL);
CREATE INDEX callgate_executions_failed ON public.callgate_executions USING btree (tool, tenant, updated_at) WHERE (state = ANY (ARRAY['FAILED_RETRYABLE'::text, 'FAILED_FINAL'::text]));
CREATE INDEX callgate_executions_given ON public.callgate_executions USING btree (given, task, user_id, started_at) WHERE (gives_default = 1);
CREATE INDEX callgate_executions_holding ON public.callgate_executions USING btree (resource, holding) WHERE (holding = 1);
CREATE INDEX callgate_executions_intent ON public.callgate_executions USING btree (intent, started_at) WHERE (length(intent) > 0);
CREATE UNIQUE INDEX callgate_executions_key ON public.callgate_executions USING btree (key, generation);
CREATE INDEX callgate_executions_likeness ON public.callgate_executions USING btree (likeness, task, started_at);
CREATE INDEX callgate_executions_nulls ON public.callgate_executions USING btree (with_nulls, task, started_at) WHERE (with_nulls IS NOT NULL);
CREATE INDEX callgate_executions_plan ON public.callgate_executions USING btree (plan_id, step_id) WHERE (plan_id IS NOT NULL);
CREATE INDEX callgate_executions_resource ON public.callgate_executions USING btree (resource, started_at);
CREATE INDEX callgate_executions_straggling ON public.callgate_executions USING btree (resource, straggles_until) WHERE (straggles_until IS NOT NULL);
CREATE INDEX callgate_executions_task ON public.callgate_executions USING btree (task, user_id, id);
CREATE INDEX callgate_executions_undo ON public.callgate_executions USING btree (undo_intent, started_at) WHERE (undo_intent IS NOT NULL);
CREATE INDEX callgate_executions_undo_likeness ON public.callgate_executions USING btree (undo_likeness, task, started_at) WHERE (undo_likeness IS NOT NULL);
CREATE INDEX callgate_executions_undoes ON public.callgate_executions USING btree (undoes) WHERE (undoes IS NOT NULL);
CREATE INDEX callgate_executions_unheard ON public.callgate_executions USING btree (likeness) WHERE (unheard = 1);
CREATE INDEX callgate_executions_unheard_given ON public.callgate_executions USING btree (given, user_id) WHERE ((unheard = 1) AND (gives_default = 1));
CREATE INDEX callgate_executions_unheard_nulls ON public.callgate_executions USING btree (with_nulls) WHERE ((unheard = 1) AND (with_nulls IS NOT NULL));
CREATE INDEX callgate_executions_unheard_terms ON public.callgate_executions USING btree (terms, user_id) WHERE (unheard = 1);
CREATE INDEX callgate_executions_unknown ON public.callgate_executions USING btree (id) WHERE (state = 'UNKNOWN'::text);
CREATE INDEX callgate_executions_user ON public.callgate_executions USING btree (user_id, id);
CREATE INDEX callgate_places_free ON public.callgate_places USING btree (name, held_until);
CREATE UNIQUE INDEX callgate_plans_key ON public.callgate_plans USING btree (key, generation);
CREATE INDEX callgate_plans_state ON public.callgate_plans USING btree (state, id);
CREATE INDEX callgate_plans_task ON public.callgate_plans USING btree (task, user_id, id);
CREATE INDEX callgate_plans_user ON public.callgate_plans USING btree (user_id, id);
CREATE INDEX callgate_shares_window ON public.callgate_shares USING btree (bucket, expires_at);
CREATE INDEX callgate_sources_order ON public.callgate_sources USING btree (task, made, size, id);
CREATE INDEX callgate_steps_execution ON public.callgate_steps USING btree (execution_id) WHERE (execution_id IS NOT NULL);
