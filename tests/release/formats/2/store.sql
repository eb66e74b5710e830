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
INSERT INTO public.callgate_api_keys VALUES ('key_0663eac9e2f375ac4a50f20be5', '49fc1bbd9a28649204e4e40f08fa1497', 'acme', 'alice', '{"permissions":["pay"],"roles":[],"name":null,"attributes":{}}', 1798709920.855089, NULL, NULL, 'f28bcc16fd538dd5807d66a57cdd8abe');
INSERT INTO public.callgate_approvals VALUES ('ap_0663eac9e20e1516533bd35e07', 0, '748d9d584a13b2b9042d130989384b6b', 'd4ce48b2f954e98dcb9fdc6ddc023789', '417680900b224797373cf416c88c76bb', 'c23820782d0c4f6647ceef0063171313', 'acme', 'alice', '会话-1', 'pay', 1, 'pending', 0, 'approve', 3153600000, 1798709920.794456, 4952309920.7944565, 1798709920.797673, NULL, NULL, NULL, NULL, NULL, '\x24d29ff6c9f66da93eb7bdfb984677b518f64d249b085381000000126ffecb026cda677894870007def86e6e46790518913efe1d15e59b0fec5d5b6041dd5a3d068366a16244d979b353ea58db853cb98389915fd926ee8980a56d9bfc3212312d0ec1b2352f2a70e508c63b493b1bfd2bae55f9497afb8d4e2a5361af0e15d0cc9049d06ac0021730e079e14a15c568a16963f40475c142bfe1696a5f81a64139865b1daa0104128ff546c420b28e9da6ba3699bc4d21ec06030e72acc2030d272dbd16a44c4472b1b7ae4f0acc7b4c40ba428b39cd1ff7a8cb621443acb35cfd221de79a329c401bd202414fe8f3eb90947b854f54e1fecd1662245e255835f19023eddcbeefa823373c104b8a464e038147fa092c7bd9e9a0a848d4bc50986428b3fb1f9bf9caaa2092c2092a706d377d85fe6a7a72966f3012f05d1383a101e00a61f825b71741e43c70a3c3af5f04772ae75c9e06d0f7f359747ac5916f612a0580b4ed10fce9db8001d2828d3a240eb376db9bdf23837fefd5614458d9ae3e01e5c680f71c', NULL, 'e6eeefcd604b4970d9ee', '["approve"]', '[]', 3153600000, 1, NULL, NULL, NULL, NULL, NULL, 'c6bb930d991f54e0e05da6f3610d19fa');
INSERT INTO public.callgate_approvals VALUES ('ap_0663eac9e21fe47c1fa17b37ba', 1, '748d9d584a13b2b9042d130989384b6b', 'ad53f0912ca2b2a326dc0c22e5fc9f7b', '2524b4a9b818d796229439cee0977d60', '796a1108a20991a47922911d02a95032', 'acme', 'alice', '会话-1', 'pay', 1, 'rejected', 0, 'approve', 3153600000, 1798709920.799372, 4952309920.799372, 1798709920.804561, '王经理', 1798709920.802662, NULL, NULL, NULL, '\x24d29ff6c9f66da93eb7bdfb984677b518f64d249b4d8408000000131fce350b99370c3e31a1582c5fb4398b944f3b57a757a84037dd71f4ccfab543fdb1d2e1d5a7f0b217e1a5990d7acb7e080999016b8d6584eb437be090fdaa4167f8e524006bc92ce502a1311e8285bf8999b93f848a611f133ea047eaed17ee6200beae5dcb664cc5fa70c56afb9f6acec99313ccdc461956fe519c270c6c38183f98939adab71824363f90b55884293a0e24b691cfccb7401da903fa3d82432294b7875b2cf6e7d27af5db211d9b840d6af102747a92787303bfdb3f0366f57e1caa3c4f0f99c175cd26543104c931038b71681c8d4091bdae842329299d7fb3e801c874d4da834d13527e3f10e02de5092cbe8ee70c5421960a7658d2a434e5ab3f9f278c7b70e57a4c040cc22ef3ddf154d13d481b5f42c3047aac5163a41e05fa8905e2c66fb745d249f74206a990600d7bdc152386fabfc4bb9bf7d00c7a116f0f0bf9d6633c746482086d6f566c924f80c0cd76d8af73c5919650f0d2ab992dcd6a59d6d0658defade166e168111381ed075d7193c4757b7015fc', '\x24d29ff6c9f66da93eb7bdfb984677b518f64d249b70554b00000014194688f4e4a65871050216065002c477b16d9ace5ab94c68d6afb1', 'a120f4b595911769afe4', '["approve"]', '[]', 3153600000, 1, NULL, NULL, NULL, NULL, NULL, '26101a864063c3814ccad3cab4a17832');
INSERT INTO public.callgate_approvals VALUES ('ap_0663eac9e29a4af0f0b08b5dae', 0, '748d9d584a13b2b9042d130989384b6b', 'f4bb064409ac23cd1c4d9652b95256cd', '46b323538c30d84bbb1d99d9642eb07c', 'ff98270fbf8fa8e91971129f0b96a570', 'acme', 'alice', '会话-1', 'pay', 1, 'pending', 0, 'approve', 3153600000, 1798709920.830409, 4952309920.830409, 1798709920.83301, NULL, NULL, NULL, 'pl_0663eac9e2480d1aa843afec43', 'large', '\x24d29ff6c9f66da93eb7bdfb984677b518f64d249d2c51f5000000187044a0ac6af94f7d5729f45c13a90dd6a4939dd150b01343e2392896f6314bdb547b0681572d1fe514b264da1cd778ef313f8b058d38dddd15079f4549187240e2497dfd5cecac34ab3f7a4b2be40330eb0e66765d8d07da1efb3f7ec79499acc2546e403f1366c0f905f22293f7e4b5e6c12de20747dcdaa8a9d869b6dc17d44061f71759b201ba13268119c6bf492d329791b419ebd066b9f2a0582b68dd08bea53f34073cd3388569a78aa465ddb23540ee5b22a32aec915b193095353404811479187f712649e0efe7bc54901973c00c5a1525e39f58696d10b5accfb7597939e079f35b88602c8281f926706dcb6c87195db186d5332926f4665f4c7c3d2b22722bd3090f85f21670aaba31605ab2c0cb15593ccc19f495caf1cee1e85b38c8cde7b2c80505607b375b49a28bf74624da44e8cd914bedff0112dd8f7208772b51188baf2872f2ad567c7b2014e774e830258cd9f404d86f718aff98d2a0e25c1069ecaa3fad2aa4e0d9f6b2be8baded7bff5345d228c403f5', NULL, '342fe9102e6539deb4bb', '["approve"]', '[]', 3153600000, 1, NULL, NULL, NULL, NULL, NULL, '883715cf0b289c9cd6e8102aac281801');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663eac9dfc4e7d23708268f89', 1798709920646375, 'claimed', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_0663eac9dfc39df0be95202f04', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"paid","amount":50,"memo":"退款"},"gates":"tparbevlw"}', 'fa7e8d1f5df18e3eadc8a21e96916d89', 1, '67197cebc0fc a1284e80adf7 f68a82d37fd9', 'f5189ce04d0e650252153f9e1952dc19', '21f1925b8fa855217df42f9d309dd8f0');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663eac9dff2606a848b0d3e06', 1798709920658016, 'succeeded', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'succeeded', NULL, 'paid', 'ex_0663eac9dfc39df0be95202f04', NULL, 1, 0, 1, 30704, '{"purpose":"退款","arguments":{"order":"paid","amount":50,"memo":"退款"},"gates":"tparbevlw","cause":"returned"}', '81d855fa99db2aa544486d31345660a9', 1, '67197cebc0fc f68a82d37fd9', 'f5189ce04d0e650252153f9e1952dc19', '21f1925b8fa855217df42f9d309dd8f0');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663eac9e03210a1cf05b1ec0d', 1798709920674320, 'claimed', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_0663eac9e0308ff51d54dc7c46', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"declined","amount":50,"memo":"退款"},"gates":"tparbevlw"}', '8ac916e8d1c65aebfbd0ee1f657ab5f9', 1, '4187295abd2d dcd527467bf6 f68a82d37fd9', '1a7f53a3d9b771f369ff068d4528e458', '72625ca76ce30b36a53f27a4a9cde749');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663eac9e03a8443ca6467027f', 1798709920676484, 'failed', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'failed', 'NO_FUNDS', NULL, 'ex_0663eac9e0308ff51d54dc7c46', NULL, 1, 0, 1, 15193, '{"purpose":"退款","arguments":{"order":"declined","amount":50,"memo":"退款"},"gates":"tparbevlw","cause":"declined","message":"余额不足"}', 'bfef21c110556f66154d8942e8510571', 1, '4187295abd2d dcd527467bf6 f68a82d37fd9', '1a7f53a3d9b771f369ff068d4528e458', '72625ca76ce30b36a53f27a4a9cde749');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663eac9e05d178fe3458bea3a', 1798709920685335, 'claimed', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_0663eac9e05c2cc97a3fc1a217', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"unavailable","amount":50,"memo":"退款"},"gates":"tparbevlw"}', 'e69e761669f7f0e3763f7340f6583f41', 1, '05b3a1b99306 eccdcc625be8 f68a82d37fd9', '197f1749e9a474b26b1bbb86fea8f458', '1cee103e499f50bce4c85e9b395f126b');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663eac9e0640d1c416cbf0ee0', 1798709920687117, 'failed', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'failed', 'UNAVAILABLE', NULL, 'ex_0663eac9e05c2cc97a3fc1a217', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"unavailable","amount":50,"memo":"退款"},"gates":"tparbevlw","cause":"unavailable","message":"The system is unavailable, and nothing happened."}', '4102a636a953cda1c7f6dab96735632a', 1, '05b3a1b99306 eccdcc625be8 f68a82d37fd9', '197f1749e9a474b26b1bbb86fea8f458', '1cee103e499f50bce4c85e9b395f126b');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663eac9e06b080b17191f0704', 1798709920688904, 'call', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'failed', 'UNAVAILABLE', NULL, 'ex_0663eac9e05c2cc97a3fc1a217', NULL, 1, 0, NULL, 10292, '{"purpose":"退款","arguments":{"order":"unavailable","amount":50,"memo":"退款"},"gates":"tparbevlw","message":"The system is unavailable, and nothing happened."}', '0560381c49f908b19ab19da2151cd9da', 1, '05b3a1b99306 eccdcc625be8 f68a82d37fd9', '197f1749e9a474b26b1bbb86fea8f458', NULL);
INSERT INTO public.callgate_audit_events VALUES ('ev_0663eac9e092bfffdf05ecf78c', 1798709920699071, 'claimed', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_0663eac9e091818385add63037', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"lost","amount":50,"memo":"退款"},"gates":"tparbevlw"}', '636ee713645dee55df27925e7ae4a1ec', 1, '87a7876b9e9e 8a284b9db1d4 f68a82d37fd9', '141c7a772cf5b77940b6c22608ad5a9e', '91b7f4eee78d6374f67f809a6a146649');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663eac9e09d34285d47bc75a3', 1798709920701748, 'unknown', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'unknown', 'OUTCOME_UNKNOWN', NULL, 'ex_0663eac9e091818385add63037', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"lost","amount":50,"memo":"退款"},"gates":"tparbevlw","exception":"the tool: ConnectionResetError (at release/shop.py:58 in book)","cause":"no answer","message":"It isn''t known whether this happened. It won''t be done a second time."}', 'fbb3c9cdf8531f5f9a683e30056954cf', 1, '87a7876b9e9e 8a284b9db1d4 f68a82d37fd9', '141c7a772cf5b77940b6c22608ad5a9e', '91b7f4eee78d6374f67f809a6a146649');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663eac9e0c4fab58ed4691699', 1798709920711930, 'call', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'unknown', 'OUTCOME_UNKNOWN', NULL, 'ex_0663eac9e091818385add63037', NULL, 1, 0, NULL, 22110, '{"purpose":"退款","arguments":{"order":"lost","amount":50,"memo":"退款"},"gates":"tparbevlw","exception":"lookup hook find: ConnectionError (at release/shop.py:65 in find)","message":"It isn''t known whether this happened. It won''t be done a second time."}', 'afc3322dde44924cbff8659099eb944f', 1, '87a7876b9e9e 8a284b9db1d4 f68a82d37fd9', '141c7a772cf5b77940b6c22608ad5a9e', NULL);
INSERT INTO public.callgate_audit_events VALUES ('ev_0663eac9e0f8ab953a3fdaf179', 1798709920725163, 'claimed', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_0663eac9e0f71b1a699d41abe7', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"keyed","amount":50,"memo":"退款"},"gates":"tparbevlw"}', '2f42929345910d165d781ff5f8de3a1f', 1, '133abf6eed58 82b2563790a1 f68a82d37fd9', '7e3e1f03464603c8fb5cf6b9f188627c', '303b52ef15d0667a87c59d843768ba16');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663eac9e1067f4b175d5668cf', 1798709920728703, 'succeeded', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'succeeded', NULL, 'keyed', 'ex_0663eac9e0f71b1a699d41abe7', NULL, 1, 0, 1, 13204, '{"purpose":"退款","arguments":{"order":"keyed","amount":50,"memo":"退款"},"gates":"tparbevlw","cause":"returned"}', '7efa7f006e46e4868875422fe29c4bbb', 1, '82b2563790a1 f68a82d37fd9', '7e3e1f03464603c8fb5cf6b9f188627c', '303b52ef15d0667a87c59d843768ba16');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663eac9e12423afa0729ea004', 1798709920736291, 'claimed', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_0663eac9e122de6e9d34aee587', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"undone","amount":50,"memo":"退款"},"gates":"tparbevlw"}', '28b3c7fe58ff5566530cb10a440f47ae', 1, '0e00cf55793d 13e76a558248 f68a82d37fd9', 'c471798bd35a72032ca671bdf002000c', '27bd32bceaf48c077a70e42a3b8ebb08');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663eac9e12fa3cd65b9075c99', 1798709920739235, 'succeeded', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'succeeded', NULL, 'undone', 'ex_0663eac9e122de6e9d34aee587', NULL, 1, 0, 1, 8104, '{"purpose":"退款","arguments":{"order":"undone","amount":50,"memo":"退款"},"gates":"tparbevlw","cause":"returned"}', 'a6828e0d177c24b5176f458734e5a9ee', 1, '0e00cf55793d f68a82d37fd9', 'c471798bd35a72032ca671bdf002000c', '27bd32bceaf48c077a70e42a3b8ebb08');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663eac9e175b88b35da330375', 1798709920757176, 'claimed', 'acme', 'alice', '会话-1', 'reverse', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_0663eac9e1747cff7f52f06f7c', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"reverse undone","amount":50.0,"memo":""},"gates":"tparelw","compensates":"ex_0663eac9e122de6e9d34aee587"}', '2e1d16d1c46be341a51ec06406c40c69', 1, '0f78c9f1445e 890bdef1b672 b5d8584df65c', '3c5cfddb6423c295875c9eccd89c1570', '232b01a59f8af164869eeef3af8fd419');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663eac9e185ce13d12da63a42', 1798709920761294, 'succeeded', 'acme', 'alice', '会话-1', 'reverse', 1, NULL, NULL, 'succeeded', NULL, 'reverse undone', 'ex_0663eac9e1747cff7f52f06f7c', NULL, 1, 0, 1, 17080, '{"purpose":"退款","arguments":{"order":"reverse undone","amount":50.0,"memo":""},"gates":"tparelw","compensates":"ex_0663eac9e122de6e9d34aee587","cause":"returned"}', '37f042dfa7f7e358a1bdb914dcfca00a', 1, '0f78c9f1445e b5d8584df65c', '3c5cfddb6423c295875c9eccd89c1570', '232b01a59f8af164869eeef3af8fd419');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663eac9e18c1ac0b274aaab58', 1798709920762906, 'compensated', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'compensated', NULL, 'undone', 'ex_0663eac9e122de6e9d34aee587', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"undone","amount":50,"memo":"退款"},"compensated_by":"ex_0663eac9e1747cff7f52f06f7c"}', 'a5c04478bc64b3ec78f1585b9cacc65b', 1, '0e00cf55793d f68a82d37fd9', 'c471798bd35a72032ca671bdf002000c', '27bd32bceaf48c077a70e42a3b8ebb08');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663eac9e1a6353bd0db55ee56', 1798709920769589, 'claimed', 'acme', 'alice', '会话-1', 'transfer', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_0663eac9e1a48310bbb2674801', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"accepted","amount":50,"memo":"退款"},"gates":"tparbelw"}', 'e7466ba2b3d663729935c6287cfe2a4a', 1, '4a74f469685f 65e1a7922253 f68a82d37fd9', '5238a5e0dc523de7e2b56aa44450f33a', 'fc2db423b64a8d86ea4bfaed3963e4c6');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663eac9e1b6cce61d72f19efc', 1798709920773836, 'accepted', 'acme', 'alice', '会话-1', 'transfer', 1, NULL, NULL, 'pending', NULL, 'accepted', 'ex_0663eac9e1a48310bbb2674801', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"accepted","amount":50,"memo":"退款"},"gates":"tparbelw","cause":"accepted"}', 'b50ef31a5ee5873a7caa1112c6f2c15a', 1, '4a74f469685f f68a82d37fd9', '5238a5e0dc523de7e2b56aa44450f33a', 'fc2db423b64a8d86ea4bfaed3963e4c6');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663eac9e1d0b020d217d13437', 1798709920780464, 'call', 'acme', 'alice', '会话-1', 'transfer', 1, NULL, NULL, 'pending', NULL, 'accepted', 'ex_0663eac9e1a48310bbb2674801', NULL, 1, 0, NULL, 14823, '{"purpose":"退款","arguments":{"order":"accepted","amount":50,"memo":"退款"},"gates":"tparbelw"}', '8e337abaab2838cb343af11edeee046e', 1, '4a74f469685f f68a82d37fd9', '5238a5e0dc523de7e2b56aa44450f33a', NULL);
INSERT INTO public.callgate_audit_events VALUES ('ev_0663eac9e1e96c26d5c5597790', 1798709920786796, 'claimed', 'acme', 'alice', '会话-1', 'gift', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_0663eac9e1e859f8152eb2c57f', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"gift","amount":50,"memo":"退款"},"gates":"tparbeqlw"}', 'aede04fcdf066de802997ef93efe1bde', 1, '5a74f20f6d2c c5f85f57b497 f68a82d37fd9', 'f5e569909a977fadfdd59ab6a49ec9d9', '3a499344c9a8137dc1a94e4d244071c4');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663eac9e1fca7697aebb71fc9', 1798709920791719, 'succeeded', 'acme', 'alice', '会话-1', 'gift', 1, NULL, NULL, 'succeeded', NULL, 'gift', 'ex_0663eac9e1e859f8152eb2c57f', NULL, 1, 0, 1, 9405, '{"purpose":"退款","arguments":{"order":"gift","amount":50,"memo":"退款"},"gates":"tparbeqlw","cause":"returned"}', 'acd01bf21d8d0212326ba5795e553ca9', 1, 'c5f85f57b497 f68a82d37fd9', 'f5e569909a977fadfdd59ab6a49ec9d9', '3a499344c9a8137dc1a94e4d244071c4');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663eac9e20eec373365e11b47', 1798709920796396, 'approval_requested', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'needs_approval', NULL, NULL, NULL, NULL, 1, 0, NULL, 2731, '{"purpose":"退款","arguments":{"order":"asked","amount":600,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","switch":"passed","budget":"passed","resource":"passed","approval":"needs_approval"},"asked":"approve","preview":"pay(order=\"asked\", amount=600, memo=\"退款\")\nMove money.","approval_id":"ap_0663eac9e20e1516533bd35e07"}', 'b90bff7d32aadf4fcad637b25ad12bf3', 1, '21e35b1752dc 26888a4e52df 40d9fd895d82', '4989f97c5903773caa7c3425bc5afaf8', NULL);
INSERT INTO public.callgate_audit_events VALUES ('ev_0663eac9e2208eb604eadbf873', 1798709920800910, 'approval_requested', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'needs_approval', NULL, NULL, NULL, NULL, 1, 0, NULL, 2157, '{"purpose":"退款","arguments":{"order":"rejected","amount":700,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","switch":"passed","budget":"passed","resource":"passed","approval":"needs_approval"},"asked":"approve","preview":"pay(order=\"rejected\", amount=700, memo=\"退款\")\nMove money.","approval_id":"ap_0663eac9e21fe47c1fa17b37ba"}', 'e68deae65c097513fb69cc3dde804aac', 1, '11de6f2b66fe c4f1039b58ed f813a5c5b2e2', 'a83555e364b4ab3d077a34d8298f6cdf', NULL);
INSERT INTO public.callgate_audit_events VALUES ('ev_0663eac9e22ac064e25528a39c', 1798709920803520, 'approval_rejected', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, 0, NULL, NULL, '{"purpose":"退款","arguments":{"order":"rejected","amount":700,"memo":"退款"},"note":"太多了","by":"王经理","approver":"王经理","was":"pending","approval_id":"ap_0663eac9e21fe47c1fa17b37ba"}', '69f0e715ae85bbf1154751c035156f95', 1, '01497c91496d 11de6f2b66fe c4f1039b58ed f813a5c5b2e2', 'a83555e364b4ab3d077a34d8298f6cdf', NULL);
INSERT INTO public.callgate_audit_events VALUES ('ev_0663eac9e248f0b7583422a2c1', 1798709920811248, 'plan_started', 'acme', 'alice', '会话-1', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'pl_0663eac9e2480d1aa843afec43', 0, 0, NULL, NULL, '{"purpose":"退款","plan":"both","steps":{"small":"pay","large":"pay"}}', 'e7dbbfd73cd8df69110deace60f4a36b', 1, NULL, 'd66e10d9eaedfb699e00b1f4af53f1c6', NULL);
INSERT INTO public.callgate_audit_events VALUES ('ev_0663eac9e27755a130fef45e66', 1798709920823125, 'claimed', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_0663eac9e27695b1de370be821', 'pl_0663eac9e2480d1aa843afec43', 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"plan-1","amount":1,"memo":""},"gates":"tparevlw","step":"small"}', '3d35e69a85c3cb018a7ff95010f1bf0c', 1, 'b70a348cb858 e6dc75579dd0 ec6379e39df4', '92db5ab16c34fe66ff5126ed3bbc7f43', '4b5dcff38b20bb71bfcbbe33babcc6b7');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663eac9e28375df3b6efb6c3d', 1798709920826229, 'succeeded', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'succeeded', NULL, 'plan-1', 'ex_0663eac9e27695b1de370be821', 'pl_0663eac9e2480d1aa843afec43', 1, 0, 1, 7891, '{"purpose":"退款","arguments":{"order":"plan-1","amount":1,"memo":""},"gates":"tparevlw","step":"small","cause":"returned"}', '2ca28c7e44ce2965449cf02639256084', 1, 'e6dc75579dd0 ec6379e39df4', '92db5ab16c34fe66ff5126ed3bbc7f43', '4b5dcff38b20bb71bfcbbe33babcc6b7');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663eac9e29b9601c0b573e4ea', 1798709920832406, 'approval_requested', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'needs_approval', NULL, NULL, NULL, 'pl_0663eac9e2480d1aa843afec43', 1, 0, NULL, 4224, '{"purpose":"退款","arguments":{"order":"plan-2","amount":900,"memo":""},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","switch":"passed","resource":"passed","approval":"needs_approval"},"step":"large","asked":"approve","preview":"pay(order=\"plan-2\", amount=900, memo=\"\")\nMove money.","approval_id":"ap_0663eac9e29a4af0f0b08b5dae"}', '101b71be187ca97769524ed1cebe2757', 1, '296a3c0c9e19 2a831b398743 6783fd85d787', 'b3ef3111d6e6deada6e01279ae78f669', NULL);
INSERT INTO public.callgate_audit_events VALUES ('ev_0663eac9e2cc5ebefb301faa7f', 1798709920844894, 'plan_waiting', 'acme', 'alice', '会话-1', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'pl_0663eac9e2480d1aa843afec43', 0, 0, NULL, NULL, '{"purpose":"退款","plan":"both","message":"Step large is waiting for approval.","reasons":[{"code":"step_needs_approval","facts":{"step":"large"}}]}', 'f520e982e90012f9d09c005cfd059f71', 1, NULL, NULL, NULL);
INSERT INTO public.callgate_audit_events VALUES ('ev_0663eac9e2ee779f3b89950b89', 1798709920853623, 'disabled', 'acme', '王经理', NULL, 'retired', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, 0, NULL, NULL, '{"by":"王经理","message":"It covers all calls of retired in every tenant.","note":"It is retired.","scope":{"tool":"retired","system":null,"tenant":null,"writes_only":false},"set_by":"王经理"}', 'c7a3774430d7eae8ff04fdcd10f72df3', 1, '01497c91496d', NULL, NULL);
INSERT INTO public.callgate_audit_events VALUES ('ev_0663eac9e2f4ef7734376af0c0', 1798709920855279, 'key_created', 'acme', 'alice', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, 0, NULL, NULL, '{"key_id":"key_0663eac9e2f375ac4a50f20be5","permissions":["pay"],"roles":[]}', 'e264e5d8d4464d777e0153e8329a9ba0', 1, NULL, NULL, NULL);
INSERT INTO public.callgate_audit_events VALUES ('ev_0663eac9e306a3453638370654', 1798709920859811, 'claimed', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_0663eac9e305a197bec244216f', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"running","amount":50,"memo":"退款"},"gates":"tparbevlw"}', 'afab0066d23c586992afb26b8e61a5fa', 1, '56edd724a5b8 e9ab79b5a1dc f68a82d37fd9', '9d76640107f881d8f25544584deb6894', '571695a72f51c95a3e5777fac3ab48ba');
INSERT INTO public.callgate_audit_index VALUES (245704789193813, 1715383453, 1);
INSERT INTO public.callgate_audit_index VALUES (211868558220777, 1715383453, 1);
INSERT INTO public.callgate_audit_index VALUES (30636172973281, 1715383453, 1);
INSERT INTO public.callgate_audit_index VALUES (237852724182591, 1715383453, 1);
INSERT INTO public.callgate_audit_index VALUES (179547066036173, 1715383453, 1);
INSERT INTO public.callgate_audit_index VALUES (271074760818649, 1715383453, 1);
INSERT INTO public.callgate_audit_index VALUES (2084250235481, 1715383453, 1);
INSERT INTO public.callgate_audit_index VALUES (113359167668476, 1715383453, 1);
INSERT INTO public.callgate_audit_index VALUES (166431663409835, 1715383453, 1);
INSERT INTO public.callgate_audit_index VALUES (177194487819767, 1715383453, 1);
INSERT INTO public.callgate_audit_index VALUES (204929938386124, 1715383453, 1);
INSERT INTO public.callgate_audit_index VALUES (36268112570057, 1715383454, 1);
INSERT INTO public.callgate_audit_index VALUES (228277239803958, 1715383454, 1);
INSERT INTO public.callgate_audit_index VALUES (45536250732057, 1715383454, 1);
INSERT INTO public.callgate_audit_index VALUES (231188997491670, 1715383454, 1);
INSERT INTO public.callgate_audit_index VALUES (95579516741048, 1715383454, 1);
INSERT INTO public.callgate_audit_index VALUES (99458323803436, 1715383454, 1);
INSERT INTO public.callgate_audit_index VALUES (46742585837379, 1715383454, 1);
INSERT INTO public.callgate_audit_index VALUES (217640529486460, 1715383454, 1);
INSERT INTO public.callgate_audit_index VALUES (72048770202925, 1715383454, 1);
INSERT INTO public.callgate_audit_index VALUES (251727221755365, 1715383454, 1);
INSERT INTO public.callgate_audit_index VALUES (46475938561961, 1715383454, 1);
INSERT INTO public.callgate_audit_index VALUES (146337580896949, 1715383454, 1);
INSERT INTO public.callgate_audit_index VALUES (220983327786424, 1715383454, 1);
INSERT INTO public.callgate_audit_index VALUES (212082935993396, 1715383454, 1);
INSERT INTO public.callgate_audit_index VALUES (112019853419091, 1715383454, 1);
INSERT INTO public.callgate_audit_index VALUES (272763269264098, 1715383454, 1);
INSERT INTO public.callgate_audit_index VALUES (253834535869904, 1715383454, 1);
INSERT INTO public.callgate_audit_index VALUES (113816591783815, 1715383454, 1);
INSERT INTO public.callgate_audit_index VALUES (24627247454665, 1715383454, 1);
INSERT INTO public.callgate_audit_index VALUES (204929938386124, 1715383454, 1);
INSERT INTO public.callgate_audit_index VALUES (245704789193813, 1715383454, 1);
INSERT INTO public.callgate_audit_index VALUES (256922690626012, 1715383454, 1);
INSERT INTO public.callgate_audit_index VALUES (143702462271649, 1715383454, 1);
INSERT INTO public.callgate_audit_index VALUES (216539426674925, 1715383454, 1);
INSERT INTO public.callgate_audit_index VALUES (21884642361928, 1715383454, 1);
INSERT INTO public.callgate_audit_index VALUES (76596372524509, 1715383454, 1);
INSERT INTO public.callgate_audit_index VALUES (37260369547996, 1715383454, 1);
INSERT INTO public.callgate_audit_index VALUES (145295771244760, 1715383454, 1);
INSERT INTO public.callgate_audit_index VALUES (2084250235481, 1715383454, 1);
INSERT INTO public.callgate_audit_index VALUES (236910918198977, 1715383454, 1);
INSERT INTO public.callgate_audit_index VALUES (146384585717510, 1715383454, 1);
INSERT INTO public.callgate_audit_index VALUES (246774271482904, 1715383454, 1);
INSERT INTO public.callgate_audit_index VALUES (81866177210463, 1715383454, 1);
INSERT INTO public.callgate_audit_index VALUES (166431663409835, 1715383454, 1);
INSERT INTO public.callgate_audit_index VALUES (259911990877684, 1715383454, 1);
INSERT INTO public.callgate_audit_index VALUES (201254459193432, 1715383454, 1);
INSERT INTO public.callgate_audit_index VALUES (136479712231994, 1715383454, 1);
INSERT INTO public.callgate_audit_index VALUES (165270110588314, 1715383454, 1);
INSERT INTO public.callgate_audit_index VALUES (213711026622587, 1715383454, 1);
INSERT INTO public.callgate_audit_index VALUES (19647045527294, 1715383454, 1);
INSERT INTO public.callgate_audit_index VALUES (8308777154653, 1715383454, 1);
INSERT INTO public.callgate_audit_index VALUES (233432914735038, 1715383454, 1);
INSERT INTO public.callgate_audit_index VALUES (197895033647116, 1715383454, 1);
INSERT INTO public.callgate_audit_index VALUES (211868558220777, 1715383454, 1);
INSERT INTO public.callgate_audit_index VALUES (214238369796034, 1715383454, 1);
INSERT INTO public.callgate_audit_index VALUES (2612707046801, 1715383454, 1);
INSERT INTO public.callgate_audit_index VALUES (1415134136685, 1715383454, 1);
INSERT INTO public.callgate_audit_index VALUES (166377819433033, 1715383454, 1);
INSERT INTO public.callgate_audit_index VALUES (16715219520195, 1715383454, 1);
INSERT INTO public.callgate_audit_index VALUES (199940799067740, 1715383454, 1);
INSERT INTO public.callgate_audit_index VALUES (17011458524254, 1715383454, 1);
INSERT INTO public.callgate_audit_index VALUES (71305005718914, 1715383454, 1);
INSERT INTO public.callgate_audit_index VALUES (15396641274173, 1715383454, 1);
INSERT INTO public.callgate_audit_index VALUES (216998101605743, 1715383454, 1);
INSERT INTO public.callgate_audit_index VALUES (21143040748888, 1715383454, 1);
INSERT INTO public.callgate_audit_index VALUES (42367877796575, 1715383454, 1);
INSERT INTO public.callgate_audit_index VALUES (233746211237671, 1715383454, 1);
INSERT INTO public.callgate_audit_index VALUES (237852724182591, 1715383454, 1);
INSERT INTO public.callgate_audit_index VALUES (179547066036173, 1715383454, 1);
INSERT INTO public.callgate_audit_index VALUES (271074760818649, 1715383454, 1);
INSERT INTO public.callgate_audit_index VALUES (10320537115181, 1715383454, 1);
INSERT INTO public.callgate_audit_index VALUES (194198905516702, 1715383454, 1);
INSERT INTO public.callgate_audit_index VALUES (6269070578438, 1715383454, 1);
INSERT INTO public.callgate_audit_index VALUES (217670542144663, 1715383454, 1);
INSERT INTO public.callgate_audit_index VALUES (149153601265310, 1715383454, 1);
INSERT INTO public.callgate_audit_index VALUES (219230111085081, 1715383454, 1);
INSERT INTO public.callgate_audit_index VALUES (281327521033609, 1715383454, 1);
INSERT INTO public.callgate_audit_index VALUES (242808045075446, 1715383454, 1);
INSERT INTO public.callgate_audit_index VALUES (151905671950804, 1715383454, 1);
INSERT INTO public.callgate_audit_index VALUES (150684078028402, 1715383454, 1);
INSERT INTO public.callgate_audit_index VALUES (228760333638115, 1715383454, 1);
INSERT INTO public.callgate_audit_index VALUES (139315502857584, 1715383454, 1);
INSERT INTO public.callgate_audit_index VALUES (260368641448936, 1715383454, 1);
INSERT INTO public.callgate_audit_links VALUES (1, 33, '22a0216e3660d47f67e018be452e4ead');
INSERT INTO public.callgate_breakers VALUES ('tool pay', 1, 0, NULL);
INSERT INTO public.callgate_controls VALUES ('["retired",null,null,false,true,"王经理"]', 'switch', '{"tool":"retired","system":null,"tenant":null,"writes_only":false,"admin":true,"by":"王经理","reason":"It is retired.","at":1798709920.8534882,"warning":null}');
INSERT INTO public.callgate_counts VALUES ('13a7f05b989ba1e3facd', '2f2148c62386', '[1798709920.6257474,12,0,1798709920.8532627,{}]', 1798709920.881105);
INSERT INTO public.callgate_executions VALUES ('ex_0663eac9dfc39df0be95202f04', '\x3a7c2fd98d7081444d35c3f5ecd39aac', 0, '\x', '\x6b18ea32651c1fd7104a8d7af53c85c3', '\x38e5eb275d6bc7a99d3eb61f225460b7', 'acme', 'alice', '会话-1', 'pay', 1, 'SUCCEEDED', 1, '\x21f1925b8fa855217df42f9d309dd8f0', 0, 0, 0, 0, 1798709920.64828, 1798709920.64828, 1798709920.64828, 1798709921.64828, 1798709930.7482798, 1798709920.659686, 1798709920.659686, 1798709920.64828, NULL, 'paid', NULL, NULL, NULL, NULL, NULL, 'f2f4a5a3273811d92e7266243c25d51d', '\x24d29ff6c9f66da93eb7bdfb984677b518f64d24921609ec000000005f4590acefdbdb1aa45a8871355c859cc865ba735e12b5e1e3a172c9cb928021f30525d48d1414f036ffaf9ba7ace8f0cc213c49d11c394383d218eabbb5789715a027070be72869b808a2b219d7fdae3e7fcf81604c955abae496f09557261c2b03b0687538c6a1de65e178376e5745de7fe4ba6134e1d78a19e9e20187227b7faeb9f990f2f5374ffa8a3bcc194a26a235d44c4427eb2e021d91164a047420ffa3766a1cb7314997e4758904f4bde0ef76cd2d6d39c0dd7ffafe3899276a36e7eb53ba76a0904563ab44642ae7dbfb929b608b8b99', '\x24d29ff6c9f66da93eb7bdfb984677b518f64d2492b3206200000001c7b10a44e8a4746549950b7b2b7637940c24182a47a0a8f3b744c1e0d388565a101f7ea37eff33df0d574e3c5a1b8071eefbfece938f848190dce6c6653e76331f28802697f75b1fcc4495fa0f7ba6e4010eb613e475d4682fa632e71352205757b85329e4cb64ce8f4f308607a583866c0e45708436873c068f45ad4da96de3b6d6f24f2995c8a6d8490bb64b4af7b3d7e83531593a55b8ca91661dbc74963cc01027fcf2230ae55b56b9dae86a26feec45', '\xbebfa0d99a998ca69850', '\x7ba4ccbefd135fc6d7c8', 'ee0638f21fabd0ee0efa', 0, NULL, 'proposal', 1, 0, 0, NULL);
INSERT INTO public.callgate_executions VALUES ('ex_0663eac9e0308ff51d54dc7c46', '\xaa707f033e1faf36f84e6031dd8b50c4', 0, '\x', '\x49db576ac916d1926568d5f013d9b4fc', '\x9f89a29f9efcf579faecf133c11e8c13', 'acme', 'alice', '会话-1', 'pay', 1, 'FAILED_FINAL', 1, '\x72625ca76ce30b36a53f27a4a9cde749', 0, 0, 0, 0, 1798709920.675217, 1798709920.675217, 1798709920.675217, 1798709921.675217, 1798709930.7752168, 1798709920.677636, 1798709920.677636, 1798709920.675217, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '\x24d29ff6c9f66da93eb7bdfb984677b518f64d2493c03a3200000002fc3ba99e72039a12624bade9bfabba2d42adde73ccddcde5d93837e632705f28552f8567205e7f708c06071e72bb7555389e1318ce2f1b0a9e80b0d267797b5a3bee67d7280ee9257d154f511acf4479a68b458ba134df7454c32945e68096c48e9edf7a053b63ed674ee33920a5e0e249cf5a6c038a3cde3186630f79acc9903f4ac42f6630e4161e02a4d0820d24a25f41e73782ab013a970481f6c25ecfe35ad2789fde7b7e10aa5663a55afeca3e132cd289344e01b7035c6080276ef5f4c166be5b77a924fbf4b79da802394af35632e716efd8b3da47f38a0750628e3575b40dd901ce', '\x24d29ff6c9f66da93eb7bdfb984677b518f64d2493e24b740000000383c8b989bb121d0d7359db0c7c0b0742e6c5250af647d40c59ed962d129b0ad92ccd4296140f2a9d471f1603466c9fc60670d9233e0ad4aa44cd979f6b8696f771c156169f400f7060c31ab10441860b48d20ab7c37d5fabee251e336bf6d8da9b7a7054647a882efa324e3770d3bd6368b9f0541fdb157ba90f4ba1579193629b5f8d4f2111b77d4763089c9db141b9b159afdb0aa3b29c041e404d4ba1', '\x9f84549c9d36a9768e04', '\xbaf2ee3c53b066fa5f85', NULL, 0, NULL, 'proposal', 1, 0, 0, NULL);
INSERT INTO public.callgate_executions VALUES ('ex_0663eac9e05c2cc97a3fc1a217', '\x2eb516bd7e73888dd47985394581722e', 0, '\x', '\x06cb13a555223a62682006fcc5a5a091', '\x85666b53ebf3cb8e5938851d8cba4b6f', 'acme', 'alice', '会话-1', 'pay', 1, 'FAILED_RETRYABLE', 1, '\x1cee103e499f50bce4c85e9b395f126b', 0, 0, 0, 0, 1798709920.686099, 1798709920.686099, 1798709920.686099, 1798709921.686099, 1798709930.786099, 1798709920.688077, 1798709920.688077, 1798709920.686099, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '\x24d29ff6c9f66da93eb7bdfb984677b518f64d2494698187000000040cf7e9293cc3f5ff54ba3b099f3b56dcc4f65b3825a82403049c0ec310878a349057592bf5cf86044ad504e9fee6398770983f8cac8406cd7e4daa0b1e5e88e57163eb9093ac11ca8c4fa017f99e88d6f59e81e21ae6385bbe4d9838d1df1ae17c65d27d379bf50c5ec33ce118b9a6c184bdc40869882fbc9f2e90f6a8a29d37810379f1a83d4f20b7b0d25cdb01b75df782e7b4b7851b11935d2318d59730fe8f3dba5ae0592964c485aa2344d2da4f6e290b226a06d069a4d60b00bccd534c7ee5dc561d914ff3a6220c8ad7b62345ec198f999c758a1efc9929fa20ad47eb89a2253a52352dee33fbbf477bb0885a24e9', '\x24d29ff6c9f66da93eb7bdfb984677b518f64d2494840e1400000005d2546284266925233909c708b72505621c978f178ca5b22a0484738597261c274ad90a180a00fa92dc7e0f884a2d1264baf22677153264808f7e457bb11fb6b3d58acbc52133a4c490d149cc42bcde527aad1a92e092c085affb203f8dc4c3d1ea81e503007929c11431befb09e20ae00f0737568c18e421688aeb643356c73394e85bb1e0a61f796851eb254f47781ecb988fa9f24f4c04cbfb2c6f569f564a9753aed77d1c4252cf95d5feb3dcc954cde871382b022a6cbc69aa810675313b1b9923f646b8cce56276e0167b932984368c', '\x304d3100f05e4e5a6dad', '\x5baa0eccee3da092d347', NULL, 0, NULL, 'proposal', 1, 0, 0, NULL);
INSERT INTO public.callgate_executions VALUES ('ex_0663eac9e091818385add63037', '\xa865de09a3a5917fe41ab5917144cf56', 0, '\x', '\xf5550d750121083df51738165965f5f3', '\xf8ea2a27e322b5a40269bf3ce7630dd0', 'acme', 'alice', '会话-1', 'pay', 1, 'UNKNOWN', 1, '\x91b7f4eee78d6374f67f809a6a146649', 1, 0, 1, 0, 1798709920.700083, 1798709920.700083, 1798709920.700083, 1798709921.700083, 1798709930.800083, 1798709920.703309, 1798709920.703309, 1798709920.703309, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '\x24d29ff6c9f66da93eb7bdfb984677b518f64d24953a585600000006aded8bfae22bbf982498a71d0a65db718f6536e395e7556fc6e93c80c5084d9dad3d88feada24f2cf4d83c849ff9fe1b0b0b62030bc3e1a66c2ac09cb74b4230b1f9ab3c1087ae17f340eb17c19c5b034ee335b18c918ea41693a1bdb90381c68228fb7aa4ffd2b1193a7857edf8c4319c5079b40a1b50a89459f83b58649da9ac262ae897b693886b64fffdfa8fb59015ff3c09087a73c5ab458f9d57025f4237bc82e27a978ae37fedab2a4f07d37f3a6c6d015ddf55a1a7b2c6f9afbf0d88cf8a4db3e9a9a8dfd71daeeeeee1a74051452ee1db', '\x24d29ff6c9f66da93eb7bdfb984677b518f64d249563ce25000000078f204ee09d088567cec51c9864e29413b80d145b96040d593435f7259fb16ce4da13b47b76384a6aac1ae346887d90e38d029f75221cd08b696ebe0c03d1b0b8d2b8b2a9428ade177261e683a9de2772f21477b2a2d7ab81678333cb778138230cf8c857fa78abe4f8f572ae612e8d467c2de764cf4d00ab1a818ac00f718cabc0ae8d827afaf5989aba0f0eec5ca56c4973305afa2451583dc3516c4d3e1f5e224ad06fb8d0184b5a4924cabe6dd77168b9b62a83f4949201d122f199e45963a1947908c3d9957e4b40bdd4ae6322d18677ebc141b17dd291701fbd1ae0f2227e4667829d0f6de9e8d1be97bf354d50b312e0ebf2ff8447ae476d73971b5e29c5a44f7309d59b6c56eb136f7dd6a70197f90a53f991d5bc8801bbb875d329afa51a0154f4d53c796fec15c12dff7035a32887551d67818a88d0e6aa49ca6b84d211', '\xc0173a0da5895959f9f7', '\x84e430cb8d45a6339dcb', NULL, 0, NULL, 'proposal', 1, 1, 0, NULL);
INSERT INTO public.callgate_executions VALUES ('ex_0663eac9e0f71b1a699d41abe7', '\x1fa3eee74a07eeb93b463f1cbd57db6e', 0, '\xc731c8fae54d9b5882276dd91cd196cb', '\x1eba356e8ef8072387a57ec91f8a5e1b', '\xaec8be6e2d960935fa0f38b712720d2b', 'acme', 'alice', '会话-1', 'pay', 1, 'SUCCEEDED', 1, '\x303b52ef15d0667a87c59d843768ba16', 0, 0, 0, 0, 1798709920.726105, 1798709920.726105, 1798709920.726105, 1798709921.726105, 1798709930.8261049, 1798709920.729692, 1798709920.729692, 1798709920.726105, NULL, 'keyed', NULL, NULL, NULL, NULL, NULL, 'baf52afa49425c89e5ea2ee9e1f1496f', '\x24d29ff6c9f66da93eb7bdfb984677b518f64d2496c7cdda000000083922cee7628b80d0e37c0591da76536fff97c25dac3bf7727b19f7691ada7e2697228c42cc7235c66e5a0ace5a17fe0738795b0159505d43149452d1b760c1ee0e631d572eddf9339337012c073bbf7317303115fb45da37d4ed7b22bc39b4a4dc65a6ada3a0ee70155df744c30db8adc2da8cda132a2ba22dcf64d48a04c1c30cefe8406404a9f7c1c5fabde2dd180fefeec3273018e7b1de140d91355dcba2860a9a74308854bcaed8b62d0aeee85f5ed11619c45c062df9793158f9e611601be0d67e877d1db8ea0f1ce90ef2152cb3cbf772ed39ce5d7a95', '\x24d29ff6c9f66da93eb7bdfb984677b518f64d2496fa0a0f000000093db1ea68b73c79810e22002ab7e4cd61b81fc29ccc3593bbb300a1f61053f5d7ae97894e3257ca948df439e92e914d09f7e81d08050891cbdbe072e8eaec50cac0c4a00b7b0aa60c61a383516f63eddf1c77d4d0c5ec755c2518520b031e1e8c72b411c3a6ac15eaef1b2bdcbaa28e4e1aef9d5416988aac76304376b0271f86eba5ab14b00c0639e7680d08ba46d35fcfa2ae1f64860baf55457f65191f50a74a2ee63acbf8c61f5b9ea2e76024d66683e8bb44e5', '\xc6e178b7af806b8d2b4d', '\xdb86f59c6c74e191abb2', '2fc6a9f37ea5c58533ef', 0, NULL, 'proposal', 1, 0, 0, NULL);
INSERT INTO public.callgate_executions VALUES ('ex_0663eac9e1747cff7f52f06f7c', '\x3793d67b719ba3a042ee8fa70d01b817', 0, '\xfde813a330952bd3484ec253355405ed', '\x12562840ade1b61cbc3d516527f8c7e7', '\xe10944d61b381db3a56794e712b7da15', 'acme', 'alice', '会话-1', 'reverse', 1, 'SUCCEEDED', 1, '\x232b01a59f8af164869eeef3af8fd419', 0, 0, 0, 0, 1798709920.757741, 1798709920.757741, 1798709920.757741, 1798709921.757741, 1798709930.8577409, 1798709920.764334, 1798709920.764334, 1798709920.757741, NULL, 'reverse undone', NULL, NULL, NULL, 'ex_0663eac9e122de6e9d34aee587', NULL, NULL, '\x24d29ff6c9f66da93eb7bdfb984677b518f64d2498b0d21c0000000c621a7151d78f1d8f6a630d164f2075d3770716b4db0b3ac306e3e4c817a279294c3dde688831dc42a989d56aef4d5ff37c1a9828574733e60139445160b7c9d2f33f71ab7cd41f83e266f69039ee2186d004948e090c670d8aa13c08568a6b2be503edaaf84319f7be6dcce301f9db21816bd6036837c842e8ff6007c5f55f344d80bbbd2809fc6fff30dec39b388717997c9e2cf14a7663111b3654e8ff2893fc6c5086424edbdfb2e089c85f0685bfa24115780a76c5ba97fe1718ea364d3c382857da0fb4ae2a6bbbe42a012cb98178f5e505014507a17846d20e4a3348ac2e9305eb09a87ddcc3cea1bb239718696fac9dd41fff6cc1f216794688b5aa5ebb26cd3fa4087155eb90e1a2c6cd8641696a85effec93170f581a02eba62c8eebd9cecfd6ab1c3f5e914ff7aed1b49f2f534a5c564bed7232cf7307881', '\x24d29ff6c9f66da93eb7bdfb984677b518f64d2498dd0c330000000d97d5b0dd70e59365ed8983ef4a30443f66a4be29d8f904ea3175aac5657a6d9470a92f59b3bc29eafeb9d01937f09f712da5212161c2422ef6b220b8500902d751e83f3a88ac734002259135a75e4a4cf3e8c723db9d5b3ee15b5448a61fc9bf4a38354117fd523595534d7f27e42915e3a84ab420d50fcd4522f0d66e', '\x7813c3f9c94ffc307905', '\x15edb1f384adcff96709', NULL, 0, NULL, 'compensation', 1, 0, 0, NULL);
INSERT INTO public.callgate_executions VALUES ('ex_0663eac9e122de6e9d34aee587', '\x0e4dff8cda238e114ed4f08cbfa946f5', 0, '\x', '\x7851538a474749d6369069dc32f0925e', '\xd8aa378329ed4060a25d3c9c0579c354', 'acme', 'alice', '会话-1', 'pay', 1, 'COMPENSATED', 1, '\x27bd32bceaf48c077a70e42a3b8ebb08', 0, 0, 0, 0, 1798709920.737032, 1798709920.737032, 1798709920.737032, 1798709921.737032, 1798709930.8370318, 1798709920.740105, 1798709920.764334, 1798709920.737032, NULL, 'undone', NULL, NULL, NULL, NULL, 'ex_0663eac9e1747cff7f52f06f7c', 'fde813a330952bd3484ec253355405ed', '\x24d29ff6c9f66da93eb7bdfb984677b518f64d24977235130000000a2023c691f91e8237a103f16c1768ea4ce693872d2e4112365f53f5af46d4110d728e068f50f1b18975284bda088ef2b872269ec281a86eba04c45bcedaf1ad94869e176e0a4ac48f8961e7e60b3950f31b74cbe5494207ca2c21cdb92ae23948846694c4e3a7f0ef673f9336290bcaf88197057732b1b3e22c574cd034821fa83de7f0095487a3ff806bfab512ed352ead4156868ca6ca8550a19b558e67a058b68dab38fec93f7f6c56057508f3fe6f40e8e165795fa3557902b4bdacea149429c9066b4d3db6118390d8572bdf2548b4db2c12518f4e2404b841d16989', '\x24d29ff6c9f66da93eb7bdfb984677b518f64d24979a81c20000000b98d22bbaef250593b3a3aec1f8741b5384c655a6ccc0b922cd99e33973c5e45c420d2293b7c86c6d25b34917b46cb833ead533e5c569bb96cc2da8b25ce07793857a669fda509d03fff1311a5c531ac5f106c5e51a7afe71bc1dccc4788b2e2649f07b8e4cc59bb4a73d05550555891c90f1afdaced666039261bf044d558d0cc795beeb914628476b45ace71c0437616385d9791b0d3fc9ffda8bbb2ca56b03eb343b11c405cebc96c3a1028eb1770aec6a0eecc8a373df', '\x27bc7168d34f10ce6f80', '\x6f5bdd734decc087eecb', '15edb1f384adcff96709', 0, NULL, 'proposal', 2, 0, 0, NULL);
INSERT INTO public.callgate_executions VALUES ('ex_0663eac9e1a48310bbb2674801', '\xe06b1ac411930306469b13070e9a5dce', 0, '\x', '\xc958c43edba2bdceaf11254975130a20', '\x055ea2d2db9e61a4e3e0ef51232e45e5', 'acme', 'alice', '会话-1', 'transfer', 1, 'ACCEPTED', 1, '\xfc2db423b64a8d86ea4bfaed3963e4c6', 1, 0, 0, 0, 1798709920.770116, 1798709920.770116, 1798709920.770116, 1798709921.770116, 1798709930.870116, 1798709920.775408, 1798709920.775408, 1798709920.775408, NULL, 'accepted', NULL, NULL, NULL, NULL, NULL, NULL, '\x24d29ff6c9f66da93eb7bdfb984677b518f64d24996ca4040000000e2f5e4179e76794e5f4e7a51cdeee2849c38eafaefaa1a8922bf9bed11e044c0bd3eb9443b49883d444195554761c5762f4fa7f3afff0c94479627f749648268d2bfae0bd75f6a60d2b337c06fa26c394ba0f3c87bb5b19879b7322af003313175b72f9468c78233dd850f62e7455aacaee914eedb5151d9c75b5ce781d9b00207c53725c6557d3836592bd475609a7ff92f392b3b8fdd713eab991125c65ee695314c0b97c0bd9fa9f371e77ead89aad8c336b9901f7c8a5f2b3b7ee9b416fb6d331abf781d714f90f87f84a826817ee5497c3141bedd09d1e743fc1ba2fd4ee746949d5aa', '\x24d29ff6c9f66da93eb7bdfb984677b518f64d24999cfd970000000f4742ff847b92522ffa005aa9fd8c70accf3e281e66b626f9e013263b62d0879c4905f24f1e6d2370b2f804bec73036a509114aad0fa908ffe6b7ee1fe4471f7977ecd9429e86bb227dc3a41f8d5aa9c6513cc43dc521c3c62099917938704ef5e5a957a83c7f67ed495ddb48c6f6be', '\x83a398b2ca0b0034625e', '\x3d2fdefc5b37a341bac1', NULL, 0, NULL, 'proposal', 1, 1, 0, NULL);
INSERT INTO public.callgate_executions VALUES ('ex_0663eac9e1e859f8152eb2c57f', '\xabb09b2f929258345eb67ef79e167275', 0, '\x', '\xba44cad0a80f025372726aa0775f950d', '\x896f2adea071d18f801baf99dff01a15', 'acme', 'alice', '会话-1', 'gift', 1, 'SUCCEEDED', 1, '\x3a499344c9a8137dc1a94e4d244071c4', 0, 0, 0, 0, 1798709920.788606, 1798709920.788606, 1798709920.788606, 1798709921.788606, 1798709930.8886058, 1798709920.792684, 1798709920.792684, 1798709920.788606, NULL, 'gift', NULL, NULL, NULL, NULL, NULL, NULL, '\x24d29ff6c9f66da93eb7bdfb984677b518f64d249a7540c000000010e6d74cca6ed85654fdd4e4181874604c5fedc4e1511a1a034f7142e4f83ee5b3a2a682e9e2593a33651e6fb7443e63754e40053d9796f5f6f66f0997a078e2a5dbfa1b85c62fb59be7d34c76f43d4521ab80c81af9a618d8fffcc01dd86a153bd43aa17643fb9d0f412ccf5efc285cf0a847efe7429f05d424029e02b4b254a7cf4e288ab37fb5a1f3085678fe02571da2d6afc6b5df4f7d881d4d5c5b64aeb7cd47795599fa9a32a89229a6b64135099d50872bfe122c4d27499e85dfc549e59b7197c60e28da2253453ad59899098aff08dca24b23', '\x24d29ff6c9f66da93eb7bdfb984677b518f64d249ab977c300000011eeccf47cf21bf1922ef1aa4ece5a9d47d611effa2746d159a6e8b6fb24d61d3c25dc23249282030c3b2b5d023a183f72660d900afed9c53cb77945ec80a20fcc9d2f6ccf23e36f8d41aebc01b26f806aef5a680fda226308b837f58ed6a660568e2e6ed8ad60b4', '\x4fd4e12c22dac54a9e9d', '\x355ac65f504a9f60e7d3', NULL, 0, NULL, 'proposal', 1, 0, 0, NULL);
INSERT INTO public.callgate_executions VALUES ('ex_0663eac9e27695b1de370be821', '\x73eda7fcfba9628bfdb962b3607714da', 0, '\x', '\x956badcc0347ad2432bf7a7f983c2232', '\x6e158a76f72df9d0713c2ee64d284ae7', 'acme', 'alice', '会话-1', 'pay', 1, 'SUCCEEDED', 1, '\x4b5dcff38b20bb71bfcbbe33babcc6b7', 0, 0, 0, 0, 1798709920.824425, 1798709920.824425, 1798709920.824425, 1798709921.824425, 1798709930.924425, 1798709920.826825, 1798709920.826825, 1798709920.824425, NULL, 'plan-1', NULL, 'pl_0663eac9e2480d1aa843afec43', 'small', NULL, NULL, 'd88dc5dc107255de5177d6fd736e9872', '\x24d29ff6c9f66da93eb7bdfb984677b518f64d249ca05b430000001681829cc17a3bb0d890094735c65131a3c7ee9a13d36983ff8a5bedf3c7eb597513dbba863b1f657180122bd67c3a05a38c05a9881681416c806b4561f8af3719b597a3bd377001dbd8914660ba073a67ad784f09fa41945f86e2a67d168d34fdce8d1163ae5257567427152d38ad02fb17fd00dc393d0bd599c406cc4b49311a601be227894dba33140eb61a65e0658585ffce1f566408d8c9d486fc52a339a59ff353112c4fc6b22ec86aed82c29d77c3a444ef05b0d40ffa318031c91c275ff96f4fb228e01f2a27c62bab1ace9649678f9adc3e552afdbe090a6db037839efaa6889eaea02257c3dd9eeed45276a7083f8ae742b369903dcea537613876d4d62b271c345f815e50d88a3c', '\x24d29ff6c9f66da93eb7bdfb984677b518f64d249ccd338f000000174186c19fb4c119552cb226c8ebdc1e10f77d4d7bb4e2b2468d527cfcdb45c9c4b8c0dc139cfdecd94b9674287a0cb32868bc87537d3e95a5c67a117e7611b8201be3c8a2caee872eb922a489e62a6a01f56656f89e05eab6ba5212bcc3534d23e1be29bb7b25cfb95a660975eed07c9c201097d2f3b5e5caa1e86334d60d9354cf5f8864f5db65aeeb6fe1ae2a0c1d3b6ce7061db1ca944a7e8adf77c190388504cea2a80eb50bb8dfa793b0782a291a59c80c86c813', '\xd73ff4e98f7473d0d7ba', '\xf92574bd9c9949c47344', 'a6c00891d1798ae11f94', 0, NULL, 'plan_step', 1, 0, 0, NULL);
INSERT INTO public.callgate_executions VALUES ('ex_0663eac9e305a197bec244216f', '\xd9f531671bb61bcd9e2efc7729bb55e0', 0, '\x', '\xb3c691834849c6bf5e66ffa1d2480819', '\xa0082426b05005c2a4f1fb04090c3798', 'acme', 'alice', '会话-1', 'pay', 1, 'PENDING', 1, '\x571695a72f51c95a3e5777fac3ab48ba', 1, 0, 0, 0, 1798709920.860176, 1798709920.860176, 1798709920.860176, 1798709921.878004, 1798709930.960176, NULL, 1798709920.860176, 1798709920.860176, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '\x24d29ff6c9f66da93eb7bdfb984677b518f64d249ecf78d10000001bfe91e3293d4bffb900e7913627c26019d28d10c071e366b7bda37619cf8fbba9b469b4c7d569df6a9fa347ef410a0a06df7a0a52a33a1d233759dd2d2d9749a4b3d809188726c9b44fdc5137bae879503e15295632c324211e81428ce637588b9ba4c13330e3c8f3337bee562cac80242e79c861d6aa3fe50f8c0c4e80ada86acd5c2c6d3401041701a5e17be2af1cc64a890d6e171420b4ff99a40b0792636842330428e2263720c08beb4354e28840d24b71f2787bc1cd08150a201bbae69c2aa7dff354d018ad925b94c952fec39b3c64c2b40409017d5cc4f030b4f9324078e6', NULL, '\x3403d918e1694812196d', '\xfaf7ac99737a041a8a82', NULL, 0, NULL, 'proposal', 0, 1, 0, NULL);
INSERT INTO public.callgate_meta VALUES ('tallied', '0');
INSERT INTO public.callgate_meta VALUES ('data_key', '6778722cb74b1cf853caf2660fd4c7b5160bf8cfe2a77d21c1f08d7ac38c89c3658228fb541c140d5621c8475f7436452f640d157f03ee8f42c914110b772d8f');
INSERT INTO public.callgate_meta VALUES ('anchor', '0::a46e61e67c1bad6584ebb2a381139039');
INSERT INTO public.callgate_meta VALUES ('head', '1:22a0216e3660d47f67e018be452e4ead:dfc28a5e8f726d617d3197d6362d0a4c');
INSERT INTO public.callgate_migrations VALUES (1);
INSERT INTO public.callgate_migrations VALUES (2);
INSERT INTO public.callgate_places VALUES ('lock lookup ex_0663eac9e091818385add63037', 0, 'hd_0663eac9e0b19fd44edcd0e6e6', 0);
INSERT INTO public.callgate_plans VALUES ('pl_0663eac9e2480d1aa843afec43', '4adf6d5a826cf75c6eb1ac523b336b5a', 0, 3, 'both', 'eb1b35c55ec7ffd15a99af67ca55f908', 'acme', 'alice', '会话-1', 'waiting', 'forward', NULL, 0, 1798709920.811989, 1798709920.845888, '\x24d29ff6c9f66da93eb7bdfb984677b518f64d249beaf05300000015b321915ebcc5a5f19d1789f07d1fe36c29745003b8be584ac7f59796454877eba6db93e0bf21ccd5df62985ccfa5b955f334bddc42436fafbcede4be7b8099bf8765cea385f6ecc6628883cce61c77b04827e7dfce899b25f7ee56ff7ebfea93a302e98dd75875095c0eca8293baf960e3ddba23b3a33fa9f9cfaceee0624b82b055797f20279461dc1eb23a70037e441d1d22ba87c92df6c2b82f4f11973db9639dbcebe61006ba4c1f0fb3f27ba10f789cd9d690cc2d15b2308da1af3beee105337c4062aa49ee85054f6bc0dc67edf862c9aa266ca2b528e248572ee6d70b00f8d9fe90f1df6a3d9784308bde812fc7dc7fa840d8bffa56340f0554210ce54b5fcf97fa32179574c5af2c94c5a017b0a611020e5a3d09d3f3e86ce6b2', '\x24d29ff6c9f66da93eb7bdfb984677b518f64d249debdc250000001a6441710a76be5747d8c75081f3fa0ba60e0c9569ae2a404073f3bee92454607cdc362c52ba2c59a8750c55070646e36cc9acab8d0c96edf6b2d67ffc1488952a87941186830ecc04ad', NULL, NULL);
INSERT INTO public.callgate_rests VALUES ('pl_0663eac9e2480d1aa843afec43', 'pl_0663eac9e2480d1aa843afec43', 3);
INSERT INTO public.callgate_rests VALUES ('pl_0663eac9e2480d1aa843afec43', 'ex_0663eac9e27695b1de370be821', 1);
INSERT INTO public.callgate_rests VALUES ('pl_0663eac9e2480d1aa843afec43', 'ap_0663eac9e29a4af0f0b08b5dae', -1);
INSERT INTO public.callgate_revisions VALUES ('38e5eb275d6bc7a99d3eb61f225460b7', 'ev_0663eac9dfc4e7d23708268f89', 1798709920.64828);
INSERT INTO public.callgate_revisions VALUES ('9f89a29f9efcf579faecf133c11e8c13', 'ev_0663eac9e03210a1cf05b1ec0d', 1798709920.675217);
INSERT INTO public.callgate_revisions VALUES ('85666b53ebf3cb8e5938851d8cba4b6f', 'ev_0663eac9e05d178fe3458bea3a', 1798709920.686099);
INSERT INTO public.callgate_revisions VALUES ('f8ea2a27e322b5a40269bf3ce7630dd0', 'ev_0663eac9e092bfffdf05ecf78c', 1798709920.700083);
INSERT INTO public.callgate_revisions VALUES ('aec8be6e2d960935fa0f38b712720d2b', 'ev_0663eac9e0f8ab953a3fdaf179', 1798709920.726105);
INSERT INTO public.callgate_revisions VALUES ('d8aa378329ed4060a25d3c9c0579c354', 'ev_0663eac9e12423afa0729ea004', 1798709920.737032);
INSERT INTO public.callgate_revisions VALUES ('e10944d61b381db3a56794e712b7da15', 'ev_0663eac9e175b88b35da330375', 1798709920.757741);
INSERT INTO public.callgate_revisions VALUES ('055ea2d2db9e61a4e3e0ef51232e45e5', 'ev_0663eac9e1a6353bd0db55ee56', 1798709920.770116);
INSERT INTO public.callgate_revisions VALUES ('896f2adea071d18f801baf99dff01a15', 'ev_0663eac9e1e96c26d5c5597790', 1798709920.788606);
INSERT INTO public.callgate_revisions VALUES ('1f90c85d88937d299d223cdf36305d4c', 'ev_0663eac9e1e96c26d5c5597790 sum 1 0', 1798709920.788606);
INSERT INTO public.callgate_revisions VALUES ('c23820782d0c4f6647ceef0063171313', 'ev_0663eac9e20eec373365e11b47', 1798709920.797673);
INSERT INTO public.callgate_revisions VALUES ('796a1108a20991a47922911d02a95032', 'ev_0663eac9e2208eb604eadbf873', 1798709920.801582);
INSERT INTO public.callgate_revisions VALUES ('6e158a76f72df9d0713c2ee64d284ae7', 'ev_0663eac9e27755a130fef45e66', 1798709920.824425);
INSERT INTO public.callgate_revisions VALUES ('ff98270fbf8fa8e91971129f0b96a570', 'ev_0663eac9e29b9601c0b573e4ea', 1798709920.83301);
INSERT INTO public.callgate_revisions VALUES ('a0082426b05005c2a4f1fb04090c3798', 'ev_0663eac9e306a3453638370654', 1798709920.860176);
INSERT INTO public.callgate_shares VALUES ('1f90c85d88937d299d223cdf36305d4c', 'ex_0663eac9e1e859f8152eb2c57f', '0', 4952309920.788606);
INSERT INTO public.callgate_steps VALUES ('pl_0663eac9e2480d1aa843afec43', 'large', 'forward', NULL, '\x24d29ff6c9f66da93eb7bdfb984677b518f64d249d442a7500000019672420fbd7d04f8cfbe198b5df350d0435f3f795c1f1d3128d7d2c688227deb5067fa6b06ff7c9ca0391f248ad67dd6ef5c618cef052c14067d534fd909865f39a085fc769bacbe8c5080a465ac89599c11152c20bb6223017c16c9723f1802330e4db33e738241601e01e72088814b7d8785b2b052cbb25875e487ed674ba93450aab0b4d484139e27c620e9a2d33f54f2b6635713643d2d342ce1b93f0c82104c5df052526dcd32250fa9380c7f74dba4a7f3d9cee9c27f9578719f9f6baa761657a201ec0f53e72d9c9bb65fb6c3b9c053168ca16d780b34cbeaf3e703e37a1b39ad2ccea2a91405fbb89ab11021c77571a8041117c5908bd771f16d88ea92a3a533552022874b37d71b47270bb5ac4f79cfe41626ed75ff67490818cb99d7aaa87cc9bf2042d0b4536c8dec90f06d70ac195dab04709fe99789711eaa557f3793be5901d8103e77af11340d7993141a3f0fcaa21a39dc01a0c0dd5abc287cc311eb245f4c78593a648f07683ad0361364b0e73b781d1e17d9e927f3b3b16da2806861b35d59da975650210f1f6fd02ed8201060649ea573902ce1922ebd03cce757d97c662a5a8ec6e851434b0cff9cd7f025f3c6ec3fc88370c081cb41e3598f8c8ae56d407a6a2bfb4f868b448e02ad0df1ec3ad675a91f57712a6ad923037f9d2e514daf07eed44cf0383180eb17448b6fd5734e9f1d941e81b171010be504c687648eff9d09cc70c825af0de0f6af991a10ffb0a0129405499a7d2bef7b45c8d7ab4b9e3a038bfa40b629dbcbed9584e3c9fa7c50acd49238f6b20e13572985a050bb10a8ef2531597e960609400bf2c1101bb088fa89e57b986b79f30f2c619');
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
