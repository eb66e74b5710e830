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
    trace_id bytea,
    idempotency_key bytea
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
    trace_id bytea,
    idempotency_key bytea,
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
    task bytea NOT NULL,
    counter bytea NOT NULL,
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
    id bytea NOT NULL,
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
INSERT INTO public.callgate_api_keys VALUES ('key_0663f58acd358116292508f027', '56b80bfe47d6abeda3f40b4d3a09a623', 'acme', 'alice', '{"permissions":["pay"],"roles":[],"name":null,"attributes":{}}', 1798756107.10582, NULL, NULL, 'a1549c3bd3bc22e5967892402f8be7a3');
INSERT INTO public.callgate_approvals VALUES ('ap_0663f58acc8b2055580cd98c7b', 0, 'b32003d0ff0f99ba4ed45e7958b06b40', '71ebdf4f3859205f74721c8db2f15c95', '9d5287a869df1b832fbe9f9273e57cd5', '7f2f896a499917bdc23482e27791bed2', 'acme', 'alice', '会话-1', 'pay', 1, 'pending', 0, 'approve', 3153600000, 1798756107.061036, 4952356107.061036, 1798756107.063049, NULL, NULL, NULL, NULL, NULL, '\x0fc459529d0969410aef7ff5648780a718f677262f0087cc00000012006a9d04707450126497ee35107ee05e7dad50e58c52d2c051594dd2fd275b8b845623952aa10d154bd835d252a1850d93d8e8944f0defe295425d5b2433f29241b9cb8be569ec3344809f3a08795f2e97a5e7dccc9aefb3e5955cce4c0d47a9101680262e1a2f580960466fc33bc536a12a858aa80295af510405f2f26a95fea3faa30234db93e7fe988c5bb697893f6232996b230b97caa14502934e1a094e3578ce6272b0e001cd1e3add4329067ed1d1c233207d26aede991f69d9f44b0231570016ec9ae423c52cfe01e23544118d46b136459244d56c7bd59f84311c8f7438b6018af38e22705eab589e4651fb823157c7f34f2e8c49ed0d6b4b7607f18358c28b8c9e9eed2e5582e0bc8e55de771a89498703ca4843366efd949fa863c96203f4952c5281fd6a0674fba29d0689afef5942967cb6bb80bd6fb4f73f7b03a2103ee212567037d14a3c394e6121ee88d0f8eeb7b2a033ef9f879dee9a561ae824257f5de001cce08ed1', NULL, 'af5c1029b0fb21569f98', '["approve"]', '[]', 3153600000, 1, NULL, NULL, NULL, NULL, NULL, 'e244a0f97f0caf2c3633ec381873df87');
INSERT INTO public.callgate_approvals VALUES ('ap_0663f58acc97a1b1fad2e435b3', 1, 'b32003d0ff0f99ba4ed45e7958b06b40', '9bf130208a6ee9f9422bfc6501d90150', 'fdcb42d225e685be6d95c02ded6576a4', 'e154151a161641169afe8f7bce7b099e', 'acme', 'alice', '会话-1', 'pay', 1, 'rejected', 0, 'approve', 3153600000, 1798756107.064242, 4952356107.064241, 1798756107.067748, '王经理', 1798756107.066522, NULL, NULL, NULL, '\x0fc459529d0969410aef7ff5648780a718f677262f3129d200000013a040c18e042fa113b8dc995d356457cca8f1911df16591f07c35fb55b50ad7039f60ddddc1e5ea76dd09defc30e236163574417e40b0b3cb3e031ca1849d38995c15a7962e05cc9be597eca5c02b9bf3b62cecf059bfc44801290395106ebc9028d280e4ac31c1de025fa011f43d6c40ab7459ce3aeec5f0faade440737e064be236e99297eb838c8b2eef38cfcc1437ba8c0d28124708b61d7ab3c13dd4b0b97a2d0db8075d5988766b57a0b814900594e81ac2402e3d296a3c2313b508ccdad2ad28940ff9ca9c927ce368586f354b7e51bf2e5cb6a690a41b675df9a9c1b00f09e1c494ae724b18870f0077a64c23a24b270b891b1f0e631372efb54c93982a2f4dfd0218cb46507ae5c772df647bed27e455d3bf6f3f746bf3479d5d9e5c8f5211b4da8d24cba295b5b5054690fba61bbb007462baabf5d9a117adeaa8dd712880cd127898e9993813a96a33709313f1c5c8a27ed696f010fb0a8964e61058d383a15a70b8d4327a4ba7d7e675428f70dd261305058424eb99689b97', '\x0fc459529d0969410aef7ff5648780a718f677262f49a9e500000014439899d9aee25b424a03277d699971229ec1cbcc81ee92b82d5407', '4836ebee63eea95e7d94', '["approve"]', '[]', 3153600000, 1, NULL, NULL, NULL, NULL, NULL, '8924f4294f4e10c5589317d055102ea1');
INSERT INTO public.callgate_approvals VALUES ('ap_0663f58accf2c9a46e1245a2af', 0, 'b32003d0ff0f99ba4ed45e7958b06b40', '937adc0d2c75bf05e3f021b3abe62612', '01b3b4f3ccbe88ab299a750aafe4314c', 'e372e5a53a5419ae56f30db088c9fbb8', 'acme', 'alice', '会话-1', 'pay', 1, 'pending', 0, 'approve', 3153600000, 1798756107.087439, 4952356107.087439, 1798756107.089202, NULL, NULL, NULL, 'pl_0663f58accb13773e66b12930c', 'large', '\x0fc459529d0969410aef7ff5648780a718f6772630955c5b00000018b232e433db4055990d54fd84aa15e45149475c498a7efafb7c27ef98e23159f806fe5903ee0dc99f39c7c9f4371d993ed1d749c2fcf0347b543c661269b33623d32292a66418fec03223ef433c0306bd53cabe2754f33f699b0705657ebc23b1132635c9a26e6254864550a1b50300d9c6324b4f4006cd820b89b7c987ce371fdeeda3972613b728436231d1ac80836edc751a00edde29c945e49394dd149852915ae3e99acd89819945224b62087771683d672dd1d6c7369b6c326fc1f1168e0424190d263752e7540157f337aa2217ac54a05591586fbbdc3fb24c523ea38886933a53248a7b988e5df66b9249862d028dfdbd349c49fb6fee6a07275f481ee87110209c31f9ab668487cc8b1e0b61931ac766fa353d56a14275966f0e19724194d2b7d1f54666f5cbd3a09491bb16a6102c6d419e754f50b986f412cf210979b11fae1e71ac29f946efe48dabed621bb4e03ad167f5586939015dd3f581936abc2fa525a1c968212e1519071033f00fded9288b5cc367f3a036', NULL, 'f72dc77711f69e77a8bf', '["approve"]', '[]', 3153600000, 1, NULL, NULL, NULL, NULL, NULL, '3cd585c9b0bb97b8e2093b3b32f4cd47');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663f58acb48da538cae03cdf1', 1798756106979546, 'claimed', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_0663f58acb483337eb7adf6e6a', NULL, 0, 0, 1, NULL, '{"arguments":{"order":"paid","amount":50,"memo":"退款"},"gates":"tparbevlw","purpose":"退款"}', 'b2a321de606ea1b678ec652a4c2e3b66', 1, '927681b7590e 95175f0761f0 dd33d1653fa0', '\x042bf093a35c3ba81454e008ab4c0c04', '\xf3afacdf42a2aad890c9487508b093d2');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663f58acb61ad736be025c618', 1798756106985901, 'succeeded', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'succeeded', NULL, 'paid', 'ex_0663f58acb483337eb7adf6e6a', NULL, 1, 0, 1, 17680, '{"arguments":{"order":"paid","amount":50,"memo":"退款"},"gates":"tparbevlw","purpose":"退款","cause":"returned"}', '515dedd5ad28aa90d0f178048e0b79d5', 1, '927681b7590e dd33d1653fa0', '\x042bf093a35c3ba81454e008ab4c0c04', '\xf3afacdf42a2aad890c9487508b093d2');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663f58acb87948cc0c3aa789a', 1798756106995604, 'claimed', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_0663f58acb86e6179c0d05391d', NULL, 0, 0, 1, NULL, '{"arguments":{"order":"declined","amount":50,"memo":"退款"},"gates":"tparbevlw","purpose":"退款"}', 'ad424dc6eb5b6b9f2ea8409949b3ea48', 1, '7371965ddf60 927681b7590e 9de38afdf6d5', '\x15a1c241f91f3fd0e3cd3fa5441d8be6', '\x92bc461e60dba0986964b4b7f7339944');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663f58acb8b9334b9c01cb890', 1798756106996627, 'failed', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'failed', 'NO_FUNDS', NULL, 'ex_0663f58acb86e6179c0d05391d', NULL, 1, 0, 1, 6541, '{"arguments":{"order":"declined","amount":50,"memo":"退款"},"gates":"tparbevlw","purpose":"退款","cause":"declined","message":"余额不足"}', '06cd53ba1e686fd14253111b13f06baa', 1, '7371965ddf60 927681b7590e 9de38afdf6d5', '\x15a1c241f91f3fd0e3cd3fa5441d8be6', '\x92bc461e60dba0986964b4b7f7339944');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663f58acba03d5e964c0301e8', 1798756107001917, 'claimed', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_0663f58acb9f73957fee0274cd', NULL, 0, 0, 1, NULL, '{"arguments":{"order":"unavailable","amount":50,"memo":"退款"},"gates":"tparbevlw","purpose":"退款"}', '89f44310c75a5c46173808d1df25fde4', 1, '60d79c168d2f 927681b7590e b9a2bc6a69ef', '\xf9d9b75a10be96b17ea53ca009775639', '\x616521a82c00c3239253bb899fb41d02');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663f58acba48827fb33ca3649', 1798756107003016, 'failed', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'failed', 'UNAVAILABLE', NULL, 'ex_0663f58acb9f73957fee0274cd', NULL, 0, 0, 1, NULL, '{"arguments":{"order":"unavailable","amount":50,"memo":"退款"},"gates":"tparbevlw","purpose":"退款","cause":"unavailable","message":"The system is unavailable, and nothing happened."}', '77c5fd825799874a7b7f8664f11c0ec5', 1, '60d79c168d2f 927681b7590e b9a2bc6a69ef', '\xf9d9b75a10be96b17ea53ca009775639', '\x616521a82c00c3239253bb899fb41d02');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663f58acba8e3f4f665a3d4d5', 1798756107004131, 'call', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'failed', 'UNAVAILABLE', NULL, 'ex_0663f58acb9f73957fee0274cd', NULL, 1, 0, NULL, 6050, '{"arguments":{"order":"unavailable","amount":50,"memo":"退款"},"gates":"tparbevlw","purpose":"退款","message":"The system is unavailable, and nothing happened."}', '58f569abe1161771d8b62d936189f8e5', 1, '60d79c168d2f 927681b7590e b9a2bc6a69ef', '\xf9d9b75a10be96b17ea53ca009775639', NULL);
INSERT INTO public.callgate_audit_events VALUES ('ev_0663f58acbba2acdaa0ab9c5a5', 1798756107008554, 'claimed', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_0663f58acbb992ebfed1244b23', NULL, 0, 0, 1, NULL, '{"arguments":{"order":"lost","amount":50,"memo":"退款"},"gates":"tparbevlw","purpose":"退款"}', '80624344c4636721703da5d423529a8a', 1, '425a9f6344e5 927681b7590e fe30879974ca', '\x55f586bd86c9f3e32125bb22bc764e74', '\x00bd5ab49ee5901350e945815b3d4dfb');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663f58acbbebe9de905e83db5', 1798756107009726, 'unknown', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'unknown', 'OUTCOME_UNKNOWN', NULL, 'ex_0663f58acbb992ebfed1244b23', NULL, 0, 0, 1, NULL, '{"arguments":{"order":"lost","amount":50,"memo":"退款"},"gates":"tparbevlw","purpose":"退款","exception":"the tool: ConnectionResetError (at release/shop.py:58 in book)","cause":"no answer","message":"It isn''t known whether this happened. It won''t be done a second time."}', '63f0500f9e7e2b56892f0b811cf2d581', 1, '425a9f6344e5 927681b7590e fe30879974ca', '\x55f586bd86c9f3e32125bb22bc764e74', '\x00bd5ab49ee5901350e945815b3d4dfb');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663f58acbd074fec18cb35436', 1798756107014260, 'call', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'unknown', 'OUTCOME_UNKNOWN', NULL, 'ex_0663f58acbb992ebfed1244b23', NULL, 1, 0, NULL, 9552, '{"arguments":{"order":"lost","amount":50,"memo":"退款"},"gates":"tparbevlw","purpose":"退款","exception":"lookup hook find: ConnectionError (at release/shop.py:65 in find)","message":"It isn''t known whether this happened. It won''t be done a second time."}', '31ed576870b2a2d584cbaa152ad71c4f', 1, '425a9f6344e5 927681b7590e fe30879974ca', '\x55f586bd86c9f3e32125bb22bc764e74', NULL);
INSERT INTO public.callgate_audit_events VALUES ('ev_0663f58acbe9220594248fcb5c', 1798756107020578, 'claimed', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_0663f58acbe8834f114c1d995c', NULL, 0, 0, 1, NULL, '{"arguments":{"order":"keyed","amount":50,"memo":"退款"},"gates":"tparbevlw","purpose":"退款"}', '9216328e678038a1e84f31e797298e10', 1, '284d9256cc7f 5e67109e0271 927681b7590e', '\xa733c02e31a3e148782ea54bd4adfdf8', '\x4849015a33992c47f4a1e9dc2e3612e7');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663f58acbef7e92466b6bd437', 1798756107022206, 'succeeded', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'succeeded', NULL, 'keyed', 'ex_0663f58acbe8834f114c1d995c', NULL, 1, 0, 1, 6275, '{"arguments":{"order":"keyed","amount":50,"memo":"退款"},"gates":"tparbevlw","purpose":"退款","cause":"returned"}', 'f8d3f197d20dfb4bdaa9409d67fc91d2', 1, '5e67109e0271 927681b7590e', '\xa733c02e31a3e148782ea54bd4adfdf8', '\x4849015a33992c47f4a1e9dc2e3612e7');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663f58acc006f7efce2ff4db5', 1798756107026543, 'claimed', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_0663f58acbffd51ee4be6dd0d0', NULL, 0, 0, 1, NULL, '{"arguments":{"order":"undone","amount":50,"memo":"退款"},"gates":"tparbevlw","purpose":"退款"}', 'b6640d0d73384c9f81468ab791ef4572', 1, '2826cc46c058 72d1d3a650fe 927681b7590e', '\x6d2c4d02eea4d2e32a006cedf91eb35c', '\x249d34c83e40829a294874e3fd5658a8');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663f58acc0644cdb9dd84ccc4', 1798756107028036, 'succeeded', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'succeeded', NULL, 'undone', 'ex_0663f58acbffd51ee4be6dd0d0', NULL, 1, 0, 1, 4654, '{"arguments":{"order":"undone","amount":50,"memo":"退款"},"gates":"tparbevlw","purpose":"退款","cause":"returned"}', 'dbf2d080e68afc70e79d3aea259cf77d', 1, '2826cc46c058 927681b7590e', '\x6d2c4d02eea4d2e32a006cedf91eb35c', '\x249d34c83e40829a294874e3fd5658a8');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663f58acc3322208aa065436c', 1798756107039522, 'claimed', 'acme', 'alice', '会话-1', 'reverse', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_0663f58acc3269fde93ea9890c', NULL, 0, 0, 1, NULL, '{"arguments":{"order":"reverse undone","amount":50.0,"memo":""},"gates":"tparelw","purpose":"退款","compensates":"ex_0663f58acbffd51ee4be6dd0d0"}', '964c21f004253c60d4e5e8cc9ef936b2', 1, '293e6af0e178 76a71f915674 88b3088378c2', '\x6d755b3597b85280cb6c7b247000c9be', '\x7b1792da04593719e823d432d56f948f');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663f58acc3cc4c8a595bfc8ea', 1798756107041988, 'succeeded', 'acme', 'alice', '会话-1', 'reverse', 1, NULL, NULL, 'succeeded', NULL, 'reverse undone', 'ex_0663f58acc3269fde93ea9890c', NULL, 1, 0, 1, 11373, '{"arguments":{"order":"reverse undone","amount":50.0,"memo":""},"gates":"tparelw","purpose":"退款","compensates":"ex_0663f58acbffd51ee4be6dd0d0","cause":"returned"}', 'c240e2c495764494e8b88f77e6443ac5', 1, '293e6af0e178 76a71f915674', '\x6d755b3597b85280cb6c7b247000c9be', '\x7b1792da04593719e823d432d56f948f');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663f58acc408e580f129f6b66', 1798756107042958, 'compensated', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'compensated', NULL, 'undone', 'ex_0663f58acbffd51ee4be6dd0d0', NULL, 0, 0, 1, NULL, '{"arguments":{"order":"undone","amount":50,"memo":"退款"},"purpose":"退款","compensated_by":"ex_0663f58acc3269fde93ea9890c"}', 'c6f4e3cec999024c026140c071554565', 1, '2826cc46c058 927681b7590e', '\x6d2c4d02eea4d2e32a006cedf91eb35c', '\x249d34c83e40829a294874e3fd5658a8');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663f58acc50ef257f8f90d104', 1798756107047151, 'claimed', 'acme', 'alice', '会话-1', 'transfer', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_0663f58acc5049d7c058faad25', NULL, 0, 0, 1, NULL, '{"arguments":{"order":"accepted","amount":50,"memo":"退款"},"gates":"tparbelw","purpose":"退款"}', '59546f5fd0cae1eb2c08a4726b08975f', 1, '927681b7590e 99be27d8c8f6 c5dd9ea667df', '\x5bba4f36dcf065978e55a559b49fe9b4', '\xc8c927a6157876f78dd9b3beedcb1d4c');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663f58acc5b4001742185deaf', 1798756107049792, 'accepted', 'acme', 'alice', '会话-1', 'transfer', 1, NULL, NULL, 'pending', NULL, 'accepted', 'ex_0663f58acc5049d7c058faad25', NULL, 0, 0, 1, NULL, '{"arguments":{"order":"accepted","amount":50,"memo":"退款"},"gates":"tparbelw","purpose":"退款","cause":"accepted"}', 'a1f90415ecafd98b285ccb92b66e4c6b', 1, '927681b7590e 99be27d8c8f6', '\x5bba4f36dcf065978e55a559b49fe9b4', '\xc8c927a6157876f78dd9b3beedcb1d4c');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663f58acc64cc2f80d9e1923a', 1798756107052236, 'call', 'acme', 'alice', '会话-1', 'transfer', 1, NULL, NULL, 'pending', NULL, 'accepted', 'ex_0663f58acc5049d7c058faad25', NULL, 1, 0, NULL, 7602, '{"arguments":{"order":"accepted","amount":50,"memo":"退款"},"gates":"tparbelw","purpose":"退款"}', '79d7ac3a13e01ebc19e5c9daa30532f2', 1, '927681b7590e 99be27d8c8f6', '\x5bba4f36dcf065978e55a559b49fe9b4', NULL);
INSERT INTO public.callgate_audit_events VALUES ('ev_0663f58acc7388109f802752a1', 1798756107056008, 'claimed', 'acme', 'alice', '会话-1', 'gift', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_0663f58acc72cef5aba524a9ab', NULL, 0, 0, 1, NULL, '{"arguments":{"order":"gift","amount":50,"memo":"退款"},"gates":"tparbeqlw","purpose":"退款"}', 'c45a672df7301d3ef71d1be9b6be252b', 1, '079dfb2704c0 927681b7590e fedcc6a972dc', '\x7821ca5acd1b4b6518ec2115323b907e', '\x16895213fa7853d069db4d74af42925a');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663f58acc80da8fafde6ca411', 1798756107059418, 'succeeded', 'acme', 'alice', '会话-1', 'gift', 1, NULL, NULL, 'succeeded', NULL, 'gift', 'ex_0663f58acc72cef5aba524a9ab', NULL, 1, 0, 1, 5679, '{"arguments":{"order":"gift","amount":50,"memo":"退款"},"gates":"tparbeqlw","purpose":"退款","cause":"returned"}', 'be869286e7757cc5bd7faacf3a7cfcb6', 1, '927681b7590e fedcc6a972dc', '\x7821ca5acd1b4b6518ec2115323b907e', '\x16895213fa7853d069db4d74af42925a');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663f58acc8bcd7420114c765c', 1798756107062221, 'approval_requested', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'needs_approval', NULL, NULL, NULL, NULL, 1, 0, NULL, 1671, '{"arguments":{"order":"asked","amount":600,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","switch":"passed","budget":"passed","resource":"passed","approval":"needs_approval"},"purpose":"退款","asked":"approve","preview":"pay(order=\"asked\", amount=600, memo=\"退款\")\nMove money.","approval_id":"ap_0663f58acc8b2055580cd98c7b"}', 'ef53204855a462611e403b1bd7f30ae4', 1, '41d1af8defb2 5a35c0079191 ffadad13659c', '\xa54be2599e238dd4185eedd438f1f860', NULL);
INSERT INTO public.callgate_audit_events VALUES ('ev_0663f58acc9840b0f766625148', 1798756107065408, 'approval_requested', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'needs_approval', NULL, NULL, NULL, NULL, 1, 0, NULL, 1606, '{"arguments":{"order":"rejected","amount":700,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","switch":"passed","budget":"passed","resource":"passed","approval":"needs_approval"},"purpose":"退款","asked":"approve","preview":"pay(order=\"rejected\", amount=700, memo=\"退款\")\nMove money.","approval_id":"ap_0663f58acc97a1b1fad2e435b3"}', '35e9f38f2f2bad77a67a34d6a225ac05', 1, '3024a042d033 468b6630895c 6da046b95479', '\x9848517e92dc25a02adf26da9532004e', NULL);
INSERT INTO public.callgate_audit_events VALUES ('ev_0663f58acc9f0c900e1b7c01a4', 1798756107067148, 'approval_rejected', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, 0, NULL, NULL, '{"arguments":{"order":"rejected","amount":700,"memo":"退款"},"purpose":"退款","note":"太多了","by":"王经理","approver":"王经理","was":"pending","approval_id":"ap_0663f58acc97a1b1fad2e435b3"}', '760df186edbb8ce5cfd03061bc52eb8d', 1, '3024a042d033 468b6630895c 5a6c60cbc600 6da046b95479', '\x9848517e92dc25a02adf26da9532004e', NULL);
INSERT INTO public.callgate_audit_events VALUES ('ev_0663f58accb211de282e8e250e', 1798756107072017, 'plan_started', 'acme', 'alice', '会话-1', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'pl_0663f58accb13773e66b12930c', 0, 0, NULL, NULL, '{"purpose":"退款","plan":"both","steps":{"small":"pay","large":"pay"}}', '033fa8259dcbf101a9564e1a64cde76e', 1, NULL, '\x33465a32cead9d76587560d576b386ec', NULL);
INSERT INTO public.callgate_audit_events VALUES ('ev_0663f58accd616d62e7be99683', 1798756107081238, 'claimed', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_0663f58accd545be66c09002b8', 'pl_0663f58accb13773e66b12930c', 0, 0, 1, NULL, '{"arguments":{"order":"plan-1","amount":1,"memo":""},"gates":"tparevlw","purpose":"退款","step":"small"}', '875a89f0f99dbc5d26dc1e4a4c5c0b1a', 1, '4523010cfbc7 4f687b8c7eae d254b375a9eb', '\xc1aaf49f7292538c41cd2c0034e0c85f', '\xe67645351ee01d23fb40348d2e3c6476');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663f58acce0f4e98d417fc0f8', 1798756107084020, 'succeeded', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'succeeded', NULL, 'plan-1', 'ex_0663f58accd545be66c09002b8', 'pl_0663f58accb13773e66b12930c', 1, 0, 1, 6381, '{"arguments":{"order":"plan-1","amount":1,"memo":""},"gates":"tparevlw","purpose":"退款","step":"small","cause":"returned"}', '36d7e6f641928ea05e5c33ff8633c3ae', 1, '4523010cfbc7 4f687b8c7eae', '\xc1aaf49f7292538c41cd2c0034e0c85f', '\xe67645351ee01d23fb40348d2e3c6476');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663f58accf37ddfc74211a840', 1798756107088765, 'approval_requested', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'needs_approval', NULL, NULL, NULL, 'pl_0663f58accb13773e66b12930c', 1, 0, NULL, 3287, '{"arguments":{"order":"plan-2","amount":900,"memo":""},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","switch":"passed","resource":"passed","approval":"needs_approval"},"purpose":"退款","step":"large","asked":"approve","preview":"pay(order=\"plan-2\", amount=900, memo=\"\")\nMove money.","approval_id":"ap_0663f58accf2c9a46e1245a2af"}', '9097ec2823c5904471653752de09077c', 1, '72a049b1e1a7 a2f57225451b bb3429ebad9a', '\x9e814c26fc27d9229713192a32bd6450', NULL);
INSERT INTO public.callgate_audit_events VALUES ('ev_0663f58acd175b82b1329db192', 1798756107097947, 'plan_waiting', 'acme', 'alice', '会话-1', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'pl_0663f58accb13773e66b12930c', 0, 0, NULL, NULL, '{"purpose":"退款","plan":"both","message":"Step large is waiting for approval.","reasons":[{"code":"step_needs_approval","facts":{"step":"large"}}]}', 'daaa363c43bd8b3b70b00d18f4e9d7ce', 1, NULL, NULL, NULL);
INSERT INTO public.callgate_audit_events VALUES ('ev_0663f58acd30d3cdb984949303', 1798756107104467, 'disabled', 'acme', '王经理', NULL, 'retired', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, 0, NULL, NULL, '{"by":"王经理","message":"It covers all calls of retired in every tenant.","note":"It is retired.","scope":{"tool":"retired","system":null,"tenant":null,"writes_only":false},"set_by":"王经理"}', '6bda47b5cfd2df4787d54cc490951c80', 1, '5a6c60cbc600', NULL, NULL);
INSERT INTO public.callgate_audit_events VALUES ('ev_0663f58acd36ec9587af020934', 1798756107106028, 'key_created', 'acme', 'alice', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, 0, NULL, NULL, '{"key_id":"key_0663f58acd358116292508f027","permissions":["pay"],"roles":[]}', 'fa965b336f2298fef7b82cf73d306ad0', 1, NULL, NULL, NULL);
INSERT INTO public.callgate_audit_events VALUES ('ev_0663f58acd46c278e098accd1c', 1798756107110082, 'claimed', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_0663f58acd45fb75941c22f323', NULL, 0, 0, 1, NULL, '{"arguments":{"order":"running","amount":50,"memo":"退款"},"gates":"tparbevlw","purpose":"退款"}', 'aa5aece1ab3f52a26368b6582105cb7e', 1, '07c14f0f060b 3e425ed381de 927681b7590e', '\x4e5ee1c6efddad802971cd74d433b9e1', '\x581f7b11680be61d27e4d00dc87adb9a');
INSERT INTO public.callgate_audit_index VALUES (250454974548422, 1715427500, 1);
INSERT INTO public.callgate_audit_index VALUES (267734529461832, 1715427500, 1);
INSERT INTO public.callgate_audit_index VALUES (76016643800007, 1715427500, 1);
INSERT INTO public.callgate_audit_index VALUES (45348058882424, 1715427500, 1);
INSERT INTO public.callgate_audit_index VALUES (274266929970174, 1715427500, 1);
INSERT INTO public.callgate_audit_index VALUES (177388522278707, 1715427500, 1);
INSERT INTO public.callgate_audit_index VALUES (8375104898240, 1715427500, 1);
INSERT INTO public.callgate_audit_index VALUES (268044432014255, 1715427500, 1);
INSERT INTO public.callgate_audit_index VALUES (217555640149983, 1715427500, 1);
INSERT INTO public.callgate_audit_index VALUES (103796753433201, 1715427500, 1);
INSERT INTO public.callgate_audit_index VALUES (8526836467211, 1715427500, 1);
INSERT INTO public.callgate_audit_index VALUES (249188420316476, 1715427500, 1);
INSERT INTO public.callgate_audit_index VALUES (44147101057112, 1715427500, 1);
INSERT INTO public.callgate_audit_index VALUES (197916045253433, 1715427500, 1);
INSERT INTO public.callgate_audit_index VALUES (188187206592684, 1715427500, 1);
INSERT INTO public.callgate_audit_index VALUES (233774709699249, 1715427500, 1);
INSERT INTO public.callgate_audit_index VALUES (163927611105776, 1715427500, 1);
INSERT INTO public.callgate_audit_index VALUES (106479152958767, 1715427500, 1);
INSERT INTO public.callgate_audit_index VALUES (158814083290075, 1715427500, 1);
INSERT INTO public.callgate_audit_index VALUES (161037680072974, 1715427500, 1);
INSERT INTO public.callgate_audit_index VALUES (68454779683294, 1715427500, 1);
INSERT INTO public.callgate_audit_index VALUES (243214626144160, 1715427500, 1);
INSERT INTO public.callgate_audit_index VALUES (126032756728231, 1715427500, 1);
INSERT INTO public.callgate_audit_index VALUES (185751850168769, 1715427500, 1);
INSERT INTO public.callgate_audit_index VALUES (83770914911568, 1715427500, 1);
INSERT INTO public.callgate_audit_index VALUES (215346326341269, 1715427500, 1);
INSERT INTO public.callgate_audit_index VALUES (198270526826312, 1715427500, 1);
INSERT INTO public.callgate_audit_index VALUES (77564528855388, 1715427500, 1);
INSERT INTO public.callgate_audit_index VALUES (72956988572901, 1715427500, 1);
INSERT INTO public.callgate_audit_index VALUES (165510724292928, 1715427500, 1);
INSERT INTO public.callgate_audit_index VALUES (164285568546131, 1715427500, 1);
INSERT INTO public.callgate_audit_index VALUES (127227701482691, 1715427500, 1);
INSERT INTO public.callgate_audit_index VALUES (36355125730650, 1715427500, 1);
INSERT INTO public.callgate_audit_index VALUES (280224179253980, 1715427500, 1);
INSERT INTO public.callgate_audit_index VALUES (56690758793403, 1715427500, 1);
INSERT INTO public.callgate_audit_index VALUES (120535148745849, 1715427500, 1);
INSERT INTO public.callgate_audit_index VALUES (196750425557240, 1715427500, 1);
INSERT INTO public.callgate_audit_index VALUES (52933865689139, 1715427500, 1);
INSERT INTO public.callgate_audit_index VALUES (103071570530013, 1715427500, 1);
INSERT INTO public.callgate_audit_index VALUES (982737392153, 1715427500, 1);
INSERT INTO public.callgate_audit_index VALUES (103566724597582, 1715427500, 1);
INSERT INTO public.callgate_audit_index VALUES (268129825000185, 1715427500, 1);
INSERT INTO public.callgate_audit_index VALUES (135138551028567, 1715427500, 1);
INSERT INTO public.callgate_audit_index VALUES (126931691233120, 1715427500, 1);
INSERT INTO public.callgate_audit_index VALUES (152135148736575, 1715427500, 1);
INSERT INTO public.callgate_audit_index VALUES (72368849285042, 1715427500, 1);
INSERT INTO public.callgate_audit_index VALUES (126245524623614, 1715427500, 1);
INSERT INTO public.callgate_audit_index VALUES (231261229918699, 1715427500, 1);
INSERT INTO public.callgate_audit_index VALUES (205832716004762, 1715427500, 1);
INSERT INTO public.callgate_audit_index VALUES (179175065732379, 1715427500, 1);
INSERT INTO public.callgate_audit_index VALUES (150302523357378, 1715427500, 1);
INSERT INTO public.callgate_audit_index VALUES (15777729663500, 1715427500, 1);
INSERT INTO public.callgate_audit_index VALUES (169041991354614, 1715427500, 1);
INSERT INTO public.callgate_audit_index VALUES (148761925731290, 1715427500, 1);
INSERT INTO public.callgate_audit_index VALUES (126026742134242, 1715427500, 1);
INSERT INTO public.callgate_audit_index VALUES (65191603131329, 1715427500, 1);
INSERT INTO public.callgate_audit_index VALUES (44313632754815, 1715427500, 1);
INSERT INTO public.callgate_audit_index VALUES (19350411881248, 1715427500, 1);
INSERT INTO public.callgate_audit_index VALUES (87310167998126, 1715427500, 1);
INSERT INTO public.callgate_audit_index VALUES (218260509642780, 1715427500, 1);
INSERT INTO public.callgate_audit_index VALUES (196189006482174, 1715427500, 1);
INSERT INTO public.callgate_audit_index VALUES (129000384537269, 1715427500, 1);
INSERT INTO public.callgate_audit_index VALUES (266293442735034, 1715427500, 1);
INSERT INTO public.callgate_audit_index VALUES (175314524081830, 1715427500, 1);
INSERT INTO public.callgate_audit_index VALUES (99186901488017, 1715427500, 1);
INSERT INTO public.callgate_audit_index VALUES (270535174928054, 1715427500, 1);
INSERT INTO public.callgate_audit_index VALUES (136611058898440, 1715427500, 1);
INSERT INTO public.callgate_audit_index VALUES (279484386866378, 1715427500, 1);
INSERT INTO public.callgate_audit_index VALUES (177436133761412, 1715427500, 1);
INSERT INTO public.callgate_audit_index VALUES (200606462627887, 1715427500, 1);
INSERT INTO public.callgate_audit_index VALUES (130460161234548, 1715427500, 1);
INSERT INTO public.callgate_audit_index VALUES (22739595220231, 1715427500, 1);
INSERT INTO public.callgate_audit_index VALUES (204108596931055, 1715427500, 1);
INSERT INTO public.callgate_audit_index VALUES (281121398154652, 1715427500, 1);
INSERT INTO public.callgate_audit_index VALUES (99421526935040, 1715427500, 1);
INSERT INTO public.callgate_audit_index VALUES (173600615036629, 1715427500, 1);
INSERT INTO public.callgate_audit_links VALUES (1, 33, '0e7498c6cf97ac70e95ba7f9de9f82b3');
INSERT INTO public.callgate_controls VALUES ('["retired",null,null,false,true,"王经理"]', 'switch', '{"tool":"retired","system":null,"tenant":null,"writes_only":false,"admin":true,"by":"王经理","reason":"It is retired.","at":1798756107.1043644,"warning":null}');
INSERT INTO public.callgate_executions VALUES ('ex_0663f58acb483337eb7adf6e6a', '\xff1c02fe516ce4029ed1ff977e8c4168', 0, '\x', '\x419af7f921cea5b81497b3b64599e87b', '\x7c48aeb343ac15067837b14ecf5d42f2', 'acme', 'alice', '会话-1', 'pay', 1, 'SUCCEEDED', 1, '\xf3afacdf42a2aad890c9487508b093d2', 0, 0, 0, 0, 1798756106.980576, 1798756106.980576, 1798756106.980576, 1798756107.980576, 1798756117.080576, 1798756106.988998, 1798756106.988998, 1798756106.980576, NULL, 'paid', NULL, NULL, NULL, NULL, NULL, 'ad16dd5439dbc01e2e2f3208aefbd336', '\x0fc459529d0969410aef7ff5648780a718f677262a13079000000000f3c0dac8a438faae7a85f67a036a95578b1fbbd24abcf6710e7867d77f8442716789b6caab04d5caca0877d37cb9de8515e090a6f0a809314b74024b64b4d893dfb3746ca27bee6be621781c16be736df8da9d1d9dbe967c7226b2a8cf9e86a330bcbd61c5c0068f6651d77121cba6d22b5c579d0a639aa53fd37e30d668813b05922e6905b741c3fb493fb4170a4483657f87df1ef5b79c2fd205079f010d04a13456dfc90e9822b3ff1cd28e423da7bc99a30f677f4c6fec121c108f8effe60c6c62ee2864d43261d5dfaaa3a32d70561850917861', '\x0fc459529d0969410aef7ff5648780a718f677262a5eb347000000015d34020978e1128d6eaeb1160be840c7a4db0a8465d1fc9c9af5f7e9ac5e9af15cfb1fb91420deba1499bb2c57cf58be0ee4f5a00e410d65bca03cb5f5219cf53241295971424c0b2bbcb1a9a4352ba646f1b334b66ab7bf36adbcf8ac19053323da0e5c38fb2f43206afd7877039182f5a24451da54cc7a4b7cc609faeb4f33396b9f104cf75f26fdda7f215add55851a1eb247ced8489acff792c1c4d69bd70f183ae266f3a4c1a33d3aacfacf5da5933c', '\xd816d4cdfd0e933cd1c5', '\x601df01807da274711f1', '631b21bd58affc323074', 0, NULL, 'proposal', 1, 0, 0, NULL);
INSERT INTO public.callgate_executions VALUES ('ex_0663f58acb86e6179c0d05391d', '\x0b3a6ec44249eb3288df1e7f6b7e19cc', 0, '\x', '\xcee2adb9dc0ef9e089bdb7ae138c9c96', '\x4481833f834540f1a61272c03a5d4fd8', 'acme', 'alice', '会话-1', 'pay', 1, 'FAILED_FINAL', 1, '\x92bc461e60dba0986964b4b7f7339944', 0, 0, 0, 0, 1798756106.996022, 1798756106.996022, 1798756106.996022, 1798756107.996022, 1798756117.096022, 1798756106.997308, 1798756106.997308, 1798756106.996022, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '\x0fc459529d0969410aef7ff5648780a718f677262b07fe6500000002523c3e70bc0bb55e9a997a0a811ff7f7a08eef4b70d17a1b550f7510505876c98c3925c13b2ecc41de42d75f1dda12409081326248a5547ae722937854157744b57cf3ba42607a7603bb4e6bb001484d1d3910ede2f47c43839796c55a666c0ec5ca43e066d69ed4af21c7bcbee5580d3562be21d5353f130d552445b1bcc00b5cb13f42d728f2ea0de66d1ef2809958246d06c04bb219c335935863fd9fa02f034dfa22ec1889831c42c3819f448f17300164277a27b310a9da6cf64f6ef1dbe11d0313828c2f359ef71f153d375dc62b58ddaed8d1d25e79456bb6bf28710a076cdda39a95', '\x0fc459529d0969410aef7ff5648780a718f677262b1814d200000003c187c6579c265d5bfd5d9b90c82880b8f132dd905499ed4844c451b9decbff10810a2e5c9a31152f490412b636d76d5fc6d72689c88124bcec6ea4bcccef538b2bbdb0508102ea3db6d71c0a2b95b9bb3f4e5d78f8cf5e463c0c77f6aabfeb42bc8f8167f4a5b96e12c8573cb57327fe108a63188cde7dde1b9d190f4ab0d03e3b7541b9344906659879f82a610966f3675ab891145a9c481ca16e5f998c', '\x44e80b68fedbb7e18446', '\x769ef92e97f4db575826', NULL, 0, NULL, 'proposal', 1, 0, 0, NULL);
INSERT INTO public.callgate_executions VALUES ('ex_0663f58acb9f73957fee0274cd', '\x94072a50b94c08ed2db2c726a651e9e3', 0, '\x', '\x9d718128cfa04dbe0b25db9ba0465470', '\x31a00e1eccd62abf1021d40214ea24d0', 'acme', 'alice', '会话-1', 'pay', 1, 'FAILED_RETRYABLE', 1, '\x616521a82c00c3239253bb899fb41d02', 0, 0, 0, 0, 1798756107.002318, 1798756107.002318, 1798756107.002318, 1798756108.002318, 1798756117.1023178, 1798756107.003593, 1798756107.003593, 1798756107.002318, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '\x0fc459529d0969410aef7ff5648780a718f677262b67daa10000000431acf5414eea4ebb6974f8ad0e616352fbe8b3b44c8a6ebfec07c66f47c0a88ac48093a9e53a323dc86eb63ce2fff76af605f5cbf032df46f44372737cf13e8d688994e85adb72c5f7b94572a56b6e3116682a564adedb89b7f53972a2273d40d1c23c865c8ce61fc13a1d0c966f9bc7809607656c87e49349e0c02c9368ff105bd651798f05111320948cb5e43fa6c2465c41ad1c4cbda764256914285f9903f2a72cdec670ba8412ee2d60ababdb20b0584ea5a19877e658c75dcca17aa1151d2287a4152f4704054bef8e6ab926b46a400e748bd2bdd63230dc2d74e81fd30b31b86b0299756a5c04373b275067165f77', '\x0fc459529d0969410aef7ff5648780a718f677262b7897b2000000058df40d86bf8b4cbe4d58149626402d63a2d4f82a2dfbab497cdcbbba596ac14e6c6b98fa711d094735b855bccfc65b55c9375f86a62e64738a74d0f9fd8149aa288c10cf6197e2941e4107e3b466bc1e4f446d09e7294afb75077638079cd5b9b82c7cc11ca3da2f642f26a0c5c338befb7ce010ed1e62d37d0bc618093207bfd0466d6761ad398e26b61d728c99e8eac83d5fdb461154aba5599afaf434b269fdc68c49696095d29af3d13ad3bc5590732522c0b7a53736c08356e5ad879b4d2b9324a9d2f7e0b176996a22662f51b73163', '\xcefb993444ad5f6be9af', '\x6746e82cc4e3075ca1b6', NULL, 0, NULL, 'proposal', 1, 0, 0, NULL);
INSERT INTO public.callgate_executions VALUES ('ex_0663f58acbb992ebfed1244b23', '\xd0d45c10443c42fa9188945ae5aaa9c3', 0, '\x', '\xc7ef4468e7b7c7eb408b9d6585852ba3', '\x3a2272731757e33b2a8205a2e8aee32a', 'acme', 'alice', '会话-1', 'pay', 1, 'UNKNOWN', 1, '\x00bd5ab49ee5901350e945815b3d4dfb', 1, 0, 1, 0, 1798756107.008963, 1798756107.008963, 1798756107.008963, 1798756108.008963, 1798756117.108963, 1798756107.010405, 1798756107.010405, 1798756107.010405, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '\x0fc459529d0969410aef7ff5648780a718f677262bcdd1e9000000063df3fd76daff03be4cf67cef43221694b92b22e25ae815dc122ef1a6295a44a14634f5842c4727c79e6d1ad7356242b556b122975d943bcda2af8b14e4495ddd6cb52a2b0beec30ef68f42dc9fde788ca839498bf7c79bffcd58b33767fc6309c11d3f05c5eaad9c5f7d3f5a05b69d12d0e50fbdb8bc83096e5884eef8dd76568d9fd1e70eb11cc64121f48dbbb56974d926b661f2c21a62bf9949d216032a76715a816408e05d517ed2f8047d1e4fc2e91fcdac6ecacb137024c9257be7ef7fb2b54e4f04871f3984feea4f2c013cba1483ac', '\x0fc459529d0969410aef7ff5648780a718f677262bdfc01500000007867f4d78635bb369f1f9b78ee394597558c0d5f91a34a3d799949329af79d9452d654e829d8ec8db3554dc3f99f0c3337c0005b44248a81fa328f289b3915089c425b1d86b550d0f960d09a1be2431b81b03d1dd25b11814484ab4e30324ca1c0aa568e80269ab0cf8679e0f2b0afbbef8b1014b8631081a22c733614288d80f31791cf06ca4d2fd83790743c411b30d60e2903102a7e643ceb2ddd2d515b0c99b08b074fece34297fdc67baa5f140522629f033a9e7f07d1fbc88ffcec9f67ec2cf34c80ea1a45cfa604e58255ba03ad005cbf6f75bb994054581ca0bb17e504df27288d323843e5be7d5c7c4defb5b1bd4f902c64c6b3c493f9bed859ca1baa22abb27b21641bd68e3658ca1dec1718c8cfaca0fdac45430a97563004f41f6096d72d087047f91dd723ce64af3a9cc6e4e25f100989dcab456933a45f6cffae4d6', '\xb8c76d31a82270c7b9c9', '\x06238a9752076a13156a', NULL, 0, NULL, 'proposal', 1, 1, 0, NULL);
INSERT INTO public.callgate_executions VALUES ('ex_0663f58acbe8834f114c1d995c', '\x95756224d51bf2b11ae70c6014a07e95', 0, '\xbee9c97311246329427e755de337c1b6', '\xb81411116d86ca8873a0929124c9b40b', '\xef406e7fbf472febfd27b965078f642f', 'acme', 'alice', '会话-1', 'pay', 1, 'SUCCEEDED', 1, '\x4849015a33992c47f4a1e9dc2e3612e7', 0, 0, 0, 0, 1798756107.021004, 1798756107.021004, 1798756107.021004, 1798756108.021004, 1798756117.1210039, 1798756107.022585, 1798756107.022585, 1798756107.021004, NULL, 'keyed', NULL, NULL, NULL, NULL, NULL, '39c584e7e30f8840a2d67c06bdcc1001', '\x0fc459529d0969410aef7ff5648780a718f677262c8536b000000008847e1db48e6358c201bcb8ecbc223da37a6d71348aa30783f2c8590fca25719174179605f7e2c4730860b73c9475e117b75b496790371927625ed9cc2c43e266f7b89662812457b47e1c6889b260ad590fa4386f6c6855ac9ba5a1b00c97ee55bb5eea00f92e587f9bb4669bd4f5ead397b37078f08f3ac19d1012d27a251074288d3091eedba8c5c27f2369657ccea3183e97dabeff34d4e096f8cc1779fe69a6b701a515dff681e911792e322e9f71cb266052343a38e011595d7fdcc773105fcdaeae5d1c15616a28f301f36c782002004b18fbc3f2ce679f', '\x0fc459529d0969410aef7ff5648780a718f677262c9b62550000000994d744e2fb625529168c023199e34e35c29ffb12dcb2313578ced197b39313f64e2f8ec7633036037f435a393460a8e912c5bae4ea1eff9c4e213a571204fd3445da8239b9506baaa4a4e288766e2e20b2f9100ede0aedcadddeaa57b5d183d4ed8200b9e3834b983995517783eb2ea1bf924aacde0a7fc0511704a193dcd78368dfe53843a526773dabd2990342752f6fc640136300d11300302dd9ea8905f7d55b7774ad49d41b755529d41ef54821373491b045', '\xca965b907bf1c1382f4a', '\x4ffea2999b36ecd3f3c6', '2791aebf24bb3962dbdb', 0, NULL, 'proposal', 1, 0, 0, NULL);
INSERT INTO public.callgate_executions VALUES ('ex_0663f58acc3269fde93ea9890c', '\x9f27167b784231738d4c0f04258e7a41', 0, '\xb84f1a5631aa779c20aa652a0b6d73e2', '\xab9579513c354f0a075d2435a9add1c3', '\xf46b029d7415518a448f3a8193ddcc43', 'acme', 'alice', '会话-1', 'reverse', 1, 'SUCCEEDED', 1, '\x7b1792da04593719e823d432d56f948f', 0, 0, 0, 0, 1798756107.039789, 1798756107.039789, 1798756107.039789, 1798756108.039789, 1798756117.1397889, 1798756107.04398, 1798756107.04398, 1798756107.039789, NULL, 'reverse undone', NULL, NULL, NULL, 'ex_0663f58acbffd51ee4be6dd0d0', NULL, NULL, '\x0fc459529d0969410aef7ff5648780a718f677262da601140000000c8acc23d1723b26a04dfd8ed67534c1f49fa3a8fb9e4a4062f7123a6ec51c86e00247518070bb6e2c5de036bb9757a4ad44431dd3c23d14fd26e4f021c4543181a7594db338e4258e3db16f09e5dc58aa47abc22cbd45e618517a3e79fd44a8f46f81ca1a1d63597b693a5df4414dd687aa866b6e1f7803d42e91b366e3d39235805d335216a7c356f54565fc5b5557451015478d3fea297d2c5439a818a78a95daff6aec87aa23ae2021e0415f43f8c2bde7aee35def4330cfc236957e4a5a35cb8465638bc57368958f8109872ab75d649da2002fb5fc5c56890c2e88228fb50a3507d129022ddca5154d1829ce59c1c17245500e2893de94aef32e8d0617a1d0875db922b3a95359eb31863e4df1ef42ec4adf4dd68904c40c3c649778b34371c07738767d7cd641274b5da582f1ad99654b8e6cd4bb0570d73126b6', '\x0fc459529d0969410aef7ff5648780a718f677262dbf5e590000000d0f41c29f7e95c75fb81aecd7bf8c68ebb877e695422e701987c13c2924d7accf1ba6810c6788a29898aeb321863618e15a529620b58c4704559a450be51ca6f42f997dc472c77574c6c2ce8e2deb1b1df73bcad19df229d4dc8488505cb8e964b3e8b023a36e0a6a941fb5f81781763401cc6485930cebb43adb48f97f', '\x94c840de2c94979c80f4', '\x985d73681f7a499bbe90', NULL, 0, NULL, 'compensation', 1, 0, 0, NULL);
INSERT INTO public.callgate_executions VALUES ('ex_0663f58acbffd51ee4be6dd0d0', '\x9dc4931181c960e35ebd48e47680b4a7', 0, '\x', '\xa0a2cc14f0e0aaefce0a57bab655b935', '\x753430f18fb455bdc0870ad6e0caa677', 'acme', 'alice', '会话-1', 'pay', 1, 'COMPENSATED', 1, '\x249d34c83e40829a294874e3fd5658a8', 0, 0, 0, 0, 1798756107.026975, 1798756107.026975, 1798756107.026975, 1798756108.026975, 1798756117.1269748, 1798756107.028419, 1798756107.04398, 1798756107.026975, NULL, 'undone', NULL, NULL, NULL, NULL, 'ex_0663f58acc3269fde93ea9890c', 'b84f1a5631aa779c20aa652a0b6d73e2', '\x0fc459529d0969410aef7ff5648780a718f677262ce030a60000000a9c86005640769a8f338f1463bdbe011a53caa4374b05540fe0a14a070c1e80b64c7be082baf3982044886a2fab031d3f6f9ae638fa5ef5090e0573924e9b9cb23b714d4ae9cc5cd39de98a1fe4fa72dcdefbe16fa0855414f4c2e24d025c589771b5375be7005632d1a7b87cef4c3d45d08f70ef5028b716dc5090b7ddd381be63128605cfe9597a16093e011497f668ff2f6507536ec384b0967587694ea51ac7f81cd51da071fb1ce5756ca617485ce1b0b50c84eaf375c7b69708caa55d86193d3d3f73f5401dbfc7c4f3b819f48426dd2ac8f310ea6c33b2886d5322', '\x0fc459529d0969410aef7ff5648780a718f677262cf4091d0000000bb4eceb003528158f3058bf4b5e4dc961df92add27b26e3332f50a3e6bb9d8416c4fad8e0e838bdcd2d81cd5fbefa557ee0a3a81efd80c0ab333fef66e7500824208344a7cf74b1c1c6bce9d147ffde7b4f991be3f94c4a9bb980d4dd63e20c8ce04ba920a3f33355b2c3b62fdc73c1ce9cf705c69098f0b384d72c2040905787e1ffb750f40636c3663b8c7ae39eff49a2cbf465cee957edd142badd091f0ea2b11846e7c1efcc4af0e48716baf4cbcd4103af8d96a5ff57', '\x5b99a9c894b6b8fcf793', '\xea47e0814997f6080104', '985d73681f7a499bbe90', 0, NULL, 'proposal', 2, 0, 0, NULL);
INSERT INTO public.callgate_executions VALUES ('ex_0663f58acc5049d7c058faad25', '\x5539a0532e72dec624841c8c247d551a', 0, '\x', '\xd036d019c830451b8f9a34888b8d9b7d', '\x14f8fab989554e0789abcde0b7f500d4', 'acme', 'alice', '会话-1', 'transfer', 1, 'ACCEPTED', 1, '\xc8c927a6157876f78dd9b3beedcb1d4c', 1, 0, 0, 0, 1798756107.047432, 1798756107.047432, 1798756107.047432, 1798756108.047432, 1798756117.1474319, 1798756107.050626, 1798756107.050626, 1798756107.050626, NULL, 'accepted', NULL, NULL, NULL, NULL, NULL, NULL, '\x0fc459529d0969410aef7ff5648780a718f677262e1a8ba70000000e1f1d12aa3b7ffe9cb19d9b9d61ac68876608efff799ce010e314ca61990061841d54b90bff622804fc0f1742f103a57f1a5f4ca5ce6041a1c7accdd4a6322235e03bd8a16163f5522f9e729c59b8858dfa565be88c3f23cb1b062489c6c6c3b360de997041c3bad4eb9d65dff8f59f8e7bf3f79ed463de6e7411ba550dd755109bc9767acbde5444d8ab5519d71a70110fada9d37600b2327a0051fc09b971cebfc3fd01c3c2d132d4f9052a5f69a34869be28e81928dbc3dea9346b7996f8055d71098a2f02398b19b87f548239cee3f07d54b700d912cb8db53fa8f3ae22679f59b4e9a6', '\x0fc459529d0969410aef7ff5648780a718f677262e3b7e600000000f6f7c4b1ada02251fc392c3bc9c26fd3f5b36f7f1635ee7f460fe03eeff791f5897943b55601e105418646f039b408d714ec31d91554381ea1b7483ba6beb701ca418210b1af6d53a6c5f39b6508159826ed57ab14347ad866362204d61bdfed9ea526896de564a32b9173b91271207', '\xd91816703341d8becf9f', '\x46bb22fd2439d645cdb2', NULL, 0, NULL, 'proposal', 1, 1, 0, NULL);
INSERT INTO public.callgate_executions VALUES ('ex_0663f58acc72cef5aba524a9ab', '\x17e7dc53e1a23e4658129a23e2681ffa', 0, '\x', '\xd42859b58a1bffdc2d06250517f26f77', '\x34ed53c27bf7308e86fed7eac964b834', 'acme', 'alice', '会话-1', 'gift', 1, 'SUCCEEDED', 1, '\x16895213fa7853d069db4d74af42925a', 0, 0, 0, 0, 1798756107.057164, 1798756107.057164, 1798756107.057164, 1798756108.057164, 1798756117.1571639, 1798756107.059939, 1798756107.059939, 1798756107.057164, NULL, 'gift', NULL, NULL, NULL, NULL, NULL, NULL, '\x0fc459529d0969410aef7ff5648780a718f677262ea1e2e30000001012ae1510afaa065226ff378f931dd6b9cae5eadc0c0ec7211d7fce8e1943dcdfa82a8e5b57fb8c43b5e986d758cdb68a015835bef8becc8edbbb87c63d0ac30e98f4242334330a54d2095256e4c20c914bb818b84c5aacf5240dcd69148b01811f2504b6f3beb7439f5a3f888862c7924b71705d8f56ebff830b44282e9031c58ffd4de2a3239e0918a11cd177605f5b4cccfe331adff88484f9a6fe5bdc3ac011e8fa2ef875c52181413e8cfd31b7ea525ef38e4324c54c2c407e78bbd5bf94e620887344754ae1f08e47103e3d02bbcbabc1a4', '\x0fc459529d0969410aef7ff5648780a718f677262ecad6af00000011baa6edf3868e03ed04c2dbbf671c9902306fd857f7535ba754bd1461d02a96319c57184a0225ff7cf3b05f578d27da3b4c88af08d6d47eb8f288c0218f9680187a9f328e11297efd505be7b29c47daa0937fe6e5576938232d7be318aaae80ed2a829b59884491', '\x990f4dbf01a1f7b05e53', '\xbc487002a5474307da90', NULL, 0, NULL, 'proposal', 1, 0, 0, NULL);
INSERT INTO public.callgate_executions VALUES ('ex_0663f58accd545be66c09002b8', '\xc033ab1189377130724d2565b349c18a', 0, '\x', '\xc7242b1be6ec067f434819dcbb907479', '\x4bf72b69ad84cc55202b648f69a61afe', 'acme', 'alice', '会话-1', 'pay', 1, 'SUCCEEDED', 1, '\xe67645351ee01d23fb40348d2e3c6476', 0, 0, 0, 0, 1798756107.082482, 1798756107.082482, 1798756107.082482, 1798756108.082482, 1798756117.182482, 1798756107.084459, 1798756107.084459, 1798756107.082482, NULL, 'plan-1', NULL, 'pl_0663f58accb13773e66b12930c', 'small', NULL, NULL, '9d5dd74b1c5ea49f398192a17f050b29', '\x0fc459529d0969410aef7ff5648780a718f677263022414400000016670f3fb45cdca86b35cc32c1954e827579e48350b52caae8aceb23664010daa37f974f5e229e8825ada462349abf5078d4b29177798eebd8ce313f6095fed5eef82ae8cdc9d3c98ab7668537f16028b0ca0b1988962172e97c6c84d76b2da7d362ffb2100a47c227905b7e028950c91d0c099e789b89fba9dd746addb8fe3e80b9bf55341a84231c0d13da00e3c15e27227ef0a22e8397c62a434199c27faf192f5e8162931ce096db1700a76ef0856a71e29e42502f67075ed1e2be0d3d0fb1805c3fb0a42d8b0e1cd4d3167d432a373a5b6c0aea93cb6dd403037366e72db989b2e1bc7c971853bcc77bb5283eabc972c13836a41f3eab57c2657b9dd4ea6b8c07ba1e885da10d21e35c07', '\x0fc459529d0969410aef7ff5648780a718f6772630493db2000000179f7145753c1beb0e04220b894b954ad7c5e86823153de76291469423c604fe884a40c9c15863dcdbdda4581086648d216ba0967b8413ffaf019a780244328702020099e5924ba40d2ffb314b212d59ca3de41f242c34ac52e90ee51f1a33c6b7c2d2466d4ed60708be84c964885ca20dfc2875f614182877125f84ee75e7cf943ae1ee6d3c758d11b9dc506aaa099c8c4f3fdd05ab5094b4471ac95586df76ff5eab8dc6fe9207867a86b4b07e7cba389f49e0ae57fc', '\x1a9408a516bf939f066d', '\x0a0b2a966471f46abfc1', '3a600aba16af6ddf32c5', 0, NULL, 'plan_step', 1, 0, 0, NULL);
INSERT INTO public.callgate_executions VALUES ('ex_0663f58acd45fb75941c22f323', '\xd95db017f54a939c1dd8985bbc3c3ea6', 0, '\x', '\x44f1f5bb1b492659d6d03b52e4c2b5b7', '\x5aa03cf72c8e8a6476155103a1215bd1', 'acme', 'alice', '会话-1', 'pay', 1, 'PENDING', 1, '\x581f7b11680be61d27e4d00dc87adb9a', 1, 0, 0, 0, 1798756107.110376, 1798756107.110376, 1798756107.110376, 1798756108.110376, 1798756117.2103758, NULL, 1798756107.110376, 1798756107.110376, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '\x0fc459529d0969410aef7ff5648780a718f6772631da91930000001b2ac9513af2751ec48468e7348493b5ae904ad4941fd03049d5e4c351ceb63eb0f4887da600fb5923d0ec9f3c836a2ec44be983fe98afc2b5231013bd6bd82bd5804c5bb74bec0951cfe7e3dfec59768098e839579ec39e2e20e0864e14c9f19b9f724a3c569c1c105fd55e44a279c4fdf20e1f97b8d2fd5b3449a4b008d73916dfff8733d391eda288ff5d335d20fe39f5d44c3bb472269aeee71fe4050c4e06aec58e299f7695de6d4217bdc065ffb13219d17149b80eaefc081cb006d89a552c4ee4dae13cc124852e80e9a447fce951b94b20b89ab7c5beef54e114489148f31f', NULL, '\x44b3ee0c77ae5e002ea0', '\xf8ba4b27c46123774825', NULL, 0, NULL, 'proposal', 0, 1, 0, NULL);
INSERT INTO public.callgate_meta VALUES ('tallied', '0');
INSERT INTO public.callgate_meta VALUES ('data_key', 'dae3672b6d015ae8a1b7e3339acf02c73b3290adc00d8e45b0af7df149007c20068ecd1568cf794233df2165d7313ff2cb9144617b2a273ee7cf22281e7b92d7');
INSERT INTO public.callgate_meta VALUES ('anchor', '0::3c6980cd6329da6ee3fc34b4176444e4');
INSERT INTO public.callgate_meta VALUES ('head', '1:0e7498c6cf97ac70e95ba7f9de9f82b3:cb76f15b013bc1a6de68f6f3f4923084');
INSERT INTO public.callgate_migrations VALUES (1);
INSERT INTO public.callgate_migrations VALUES (2);
INSERT INTO public.callgate_places VALUES ('lock lookup ex_0663f58acbb992ebfed1244b23', 0, 'hd_0663f58acbc739eafd6c1d268e', 0);
INSERT INTO public.callgate_plans VALUES ('pl_0663f58accb13773e66b12930c', '28d42b225270be48caa1ad84ddb43782', 0, 3, 'both', 'f551eaea57a8b564a9fb85d190199989', 'acme', 'alice', '会话-1', 'waiting', 'forward', NULL, 0, 1798756107.072538, 1798756107.098583, '\x0fc459529d0969410aef7ff5648780a718f677262f95f8b00000001529c8d9cbf88a3aa190d78e0d588f75538f4284b2ea0d1e60c32e816c71522e889dbcaa62974b0f530ff62da071cec1a29d1e09dca23ffd83a4d89ca60ac5c9ea40338ec8489e6c9ca6bf16eff76b7d5ab97e4bf41f94c2a6840d4ba9a4b32a946501a5e6927eaa4667cd3787ea3687268d31095284219fbcbd101dcabb44ec3577400a56eecc912ede1c4c2cf8cb3226ce763ab184d51f7e0d1844cffad60315666d845c5c947badee7f582a0f96282a1d2d3261d7807174271a2e5d68579eef8cdb04231abb40ee42a1abf9b69ad4b5f78dbfa0f595642fb0072696973d6433d2ce6d2a0fff7d935a79ac467847d3d40647040803985dae9d99f5f7d45d0498681afb90f2222e86e7de482fd084f1e612b47ecc382fb3d9abab6db72015', '\x0fc459529d0969410aef7ff5648780a718f677263121469d0000001a2752514243d7c612300e4945ed7ff65cedcc6e4159718ad9b8a6bf7ce61775daa742ff191e545623545d47112f7c638c7e1e2fdbe8505824e8d07eae1dd8a46142b6e4abda10546a9e', NULL, NULL);
INSERT INTO public.callgate_rests VALUES ('pl_0663f58accb13773e66b12930c', 'pl_0663f58accb13773e66b12930c', 3);
INSERT INTO public.callgate_rests VALUES ('pl_0663f58accb13773e66b12930c', 'ex_0663f58accd545be66c09002b8', 1);
INSERT INTO public.callgate_rests VALUES ('pl_0663f58accb13773e66b12930c', 'ap_0663f58accf2c9a46e1245a2af', -1);
INSERT INTO public.callgate_revisions VALUES ('\x7c48aeb343ac15067837b14ecf5d42f2', 'ev_0663f58acb48da538cae03cdf1', 1798756106.980576);
INSERT INTO public.callgate_revisions VALUES ('\x4481833f834540f1a61272c03a5d4fd8', 'ev_0663f58acb87948cc0c3aa789a', 1798756106.996022);
INSERT INTO public.callgate_revisions VALUES ('\x31a00e1eccd62abf1021d40214ea24d0', 'ev_0663f58acba03d5e964c0301e8', 1798756107.002318);
INSERT INTO public.callgate_revisions VALUES ('\x3a2272731757e33b2a8205a2e8aee32a', 'ev_0663f58acbba2acdaa0ab9c5a5', 1798756107.008963);
INSERT INTO public.callgate_revisions VALUES ('\xef406e7fbf472febfd27b965078f642f', 'ev_0663f58acbe9220594248fcb5c', 1798756107.021004);
INSERT INTO public.callgate_revisions VALUES ('\x753430f18fb455bdc0870ad6e0caa677', 'ev_0663f58acc006f7efce2ff4db5', 1798756107.026975);
INSERT INTO public.callgate_revisions VALUES ('\xf46b029d7415518a448f3a8193ddcc43', 'ev_0663f58acc3322208aa065436c', 1798756107.039789);
INSERT INTO public.callgate_revisions VALUES ('\x14f8fab989554e0789abcde0b7f500d4', 'ev_0663f58acc50ef257f8f90d104', 1798756107.047432);
INSERT INTO public.callgate_revisions VALUES ('\x34ed53c27bf7308e86fed7eac964b834', 'ev_0663f58acc7388109f802752a1', 1798756107.057164);
INSERT INTO public.callgate_revisions VALUES ('\x5b6c211734768643599d5da7b64a4a14', 'ev_0663f58acc7388109f802752a1 sum 1 0', 1798756107.057164);
INSERT INTO public.callgate_revisions VALUES ('\x7f2f896a499917bdc23482e27791bed2', 'ev_0663f58acc8bcd7420114c765c', 1798756107.063049);
INSERT INTO public.callgate_revisions VALUES ('\xe154151a161641169afe8f7bce7b099e', 'ev_0663f58acc9840b0f766625148', 1798756107.065828);
INSERT INTO public.callgate_revisions VALUES ('\x4bf72b69ad84cc55202b648f69a61afe', 'ev_0663f58accd616d62e7be99683', 1798756107.082482);
INSERT INTO public.callgate_revisions VALUES ('\xe372e5a53a5419ae56f30db088c9fbb8', 'ev_0663f58accf37ddfc74211a840', 1798756107.089202);
INSERT INTO public.callgate_revisions VALUES ('\x5aa03cf72c8e8a6476155103a1215bd1', 'ev_0663f58acd46c278e098accd1c', 1798756107.110376);
INSERT INTO public.callgate_shares VALUES ('5b6c211734768643599d5da7b64a4a14', 'ex_0663f58acc72cef5aba524a9ab', '0', 4952356107.057164);
INSERT INTO public.callgate_steps VALUES ('pl_0663f58accb13773e66b12930c', 'large', 'forward', NULL, '\x0fc459529d0969410aef7ff5648780a718f6772630a46b4700000019578fa6a08cfa8739ef721f6f55d018e707807de941d0b66148be214357abe66d530fa9edc59f6234a493afe514340676af2ef6bfb5599c6bc526a06e837f432fcc37827c93d2d537706ca891a7fd139979006a19d84b05fe8376b536db38f106cc8168e3a5197c9219b08da6db3f470e018ea8d61906e07ac9b48e0a54cbb5f57b4240822cd3d94bb067be2dae541cedaa30e2f4dc742f0cc562a0894ed973259c2d8592176da2cdd3d2dabbe8d838e32a337fdcc5767ea05afca93eabe609a564e5c15ae0ce86c13b6c5084bf351aa8303584b63605ef89b274e550b9c3ea5844abe8c529427a0df74089ca0e75b9c65c5cc4014107a821638155ed5d3e5575d3b29c961cbb29f39244eb8785043f13441965bab6d83bcf3789b7183d1798e3a688c6e2f9caa8bc48f319a907d3696c22be72b45678a21b909cf90f0ca754df0416de17439d88af1d363f9c91baaaa486b98a0549ec4b2820b26a284641c61431a5482e7658440b0f6e0a23a70c5c78212cac2226aba03ff7801d647b13ca4480db376d2afd2209ddbdc9c77303f9cc7598805819fdada65b93e4a0f3dfb81c3d69ccdb2f04950a677beb015cdebe64f998af6eb5e4f6e633003f6754cc51540597fcb3a537c3d577f4dc34c8be170dded0a42213aa32b4e1f1c825b540270fb256315fa676fc9cc3a412e9232009b0a95be11e06c69b0883ef20189d150699e7b52aa67381566c22ac40d2bb87ff1e0840a43a5f4447352f4a9802166df0929baf4d7d7693cb11236228ad2fadb26b19988f4e96c99892cb75a93910210e9cc055feacad5002051abd2be65e8fef0de2263a0c029de7a2b540486283e318fbbc33d628');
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
CREATE INDEX callgate_executions_given ON public.callgate_executions USING btree (given, ((task || ''::text)), ((user_id || ''::text)), started_at) WHERE (gives_default = 1);
CREATE INDEX callgate_executions_holding ON public.callgate_executions USING btree (resource, holding) WHERE (holding = 1);
CREATE INDEX callgate_executions_intent ON public.callgate_executions USING btree (intent, started_at) WHERE (length(intent) > 0);
CREATE UNIQUE INDEX callgate_executions_key ON public.callgate_executions USING btree (key, generation);
CREATE INDEX callgate_executions_likeness ON public.callgate_executions USING btree (likeness, ((task || ''::text)), started_at);
CREATE INDEX callgate_executions_nulls ON public.callgate_executions USING btree (with_nulls, ((task || ''::text)), started_at) WHERE (with_nulls IS NOT NULL);
CREATE INDEX callgate_executions_plan ON public.callgate_executions USING btree (plan_id, step_id) WHERE (plan_id IS NOT NULL);
CREATE INDEX callgate_executions_resource ON public.callgate_executions USING btree (resource, started_at);
CREATE INDEX callgate_executions_straggling ON public.callgate_executions USING btree (resource, straggles_until) WHERE (straggles_until IS NOT NULL);
CREATE INDEX callgate_executions_task ON public.callgate_executions USING btree (task, user_id, id);
CREATE INDEX callgate_executions_undo ON public.callgate_executions USING btree (undo_intent, started_at) WHERE (undo_intent IS NOT NULL);
CREATE INDEX callgate_executions_undo_likeness ON public.callgate_executions USING btree (undo_likeness, ((task || ''::text)), started_at) WHERE (undo_likeness IS NOT NULL);
CREATE INDEX callgate_executions_undoes ON public.callgate_executions USING btree (undoes) WHERE (undoes IS NOT NULL);
CREATE INDEX callgate_executions_unheard ON public.callgate_executions USING btree (likeness) WHERE ((unheard = 1) AND (likeness IS NOT NULL));
CREATE INDEX callgate_executions_unheard_given ON public.callgate_executions USING btree (given, ((user_id || ''::text))) WHERE ((unheard = 1) AND (gives_default = 1));
CREATE INDEX callgate_executions_unheard_nulls ON public.callgate_executions USING btree (with_nulls) WHERE ((unheard = 1) AND (with_nulls IS NOT NULL));
CREATE INDEX callgate_executions_unheard_terms ON public.callgate_executions USING btree (terms, ((user_id || ''::text))) WHERE ((unheard = 1) AND (terms IS NOT NULL));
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
