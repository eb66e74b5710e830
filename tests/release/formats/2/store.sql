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
INSERT INTO public.callgate_api_keys VALUES ('key_0663e98a49a81a61e0511d635b', 'c8ac4d268a6c5c184736332327bf8880', 'acme', 'alice', '{"permissions":["pay"],"roles":[],"name":null,"attributes":{}}', 1798704558.876916, NULL, NULL, 'd9e1b01dde7d0cbdbc174b954607b0fe');
INSERT INTO public.callgate_approvals VALUES ('ap_0663e98a4827dac871d9352380', 0, 'd39f2f32d9541a0ef464d330323cffe3', 'ecb139f18fcff44ad04d57c096365d61', '93cfc2696e09cee52f55e4426000be84', '50bcf80d220ccc35ac6016980780dbc3', 'acme', 'alice', '会话-1', 'pay', 1, 'pending', 0, 'approve', 3153600000, 1798704558.776454, 4952304558.776454, 1798704558.780035, NULL, NULL, NULL, NULL, NULL, '\xe241aaff5cad9604e890b0a2fb969a6518f6484429ddec9a0000001262695303f8370c9633a84fb8ccec7b7666b51f83eeafaeddebb4dc8b10ad856d32774feb4013b6c5c06b46f5937bd1f6492716830ba9402d8ce370d1a16cdc234f6901ca31162228b07c3b4259c54a219c47881b21b473ca7fd3db1ccccccbde9430c253ecd235ccb31c756fdb761bcefcacd6923cdd3929d7cd905965a27705d63ac0901e1e1fc566381ce7f030611b83c7c303b70b60a45216ec694fee79d2f90e755f456af61b30c223e7cc3114ae3baf703d3f2db81005591942c83334c69991bec1c2c0a390ec7e062c6f86ce82bdb725f2676c3b395445b6dac6e9e92a3dd93fa4f33c757f9376c8acccfa7b88eb0cf3b9f48c71f4e396f36d6022ead94757d6763242b76728ab23f3fbbaa374be37c766bd8ce672d08f49daa79734a9d4effb9c37a2d4e0372d61e4427a8cfa1d61dd9df6c53e789e0f84bf8fbbafc375a5b068b77646e8fafe4395b8447af6944df11091dec84cdcfba0b7668c472f2f410a86df494090fc8df464', NULL, '49b50ad9c4e12055885e', '["approve"]', '[]', 3153600000, 1, NULL, NULL, NULL, NULL, NULL, '28cdcc386f0a5d17d269bd19bd70eeb2');
INSERT INTO public.callgate_approvals VALUES ('ap_0663e98a484db5a89556041454', 1, 'd39f2f32d9541a0ef464d330323cffe3', 'a7ef4dbde4b16eeb46d113a78b07b1f7', '6712ceef4a215503aeaf068201cc2144', 'a66dee64ede65535bf461b613ee39375', 'acme', 'alice', '会话-1', 'pay', 1, 'rejected', 0, 'approve', 3153600000, 1798704558.786252, 4952304558.786252, 1798704558.791629, '王经理', 1798704558.790008, NULL, NULL, NULL, '\xe241aaff5cad9604e890b0a2fb969a6518f648442a71100700000013ff741f558d4bd196ba9f62669de75a66b11f683ccfa2110ea73b97371d4d1aa5a28747d72771f7ca86761d822125f249f5ee9c16085046a42c19aa0bf0194a2c99f70aacb9608493b3228d2831b84b9d8ba24d7b0b5d0f18c6d20a791418899ebcb882864251cc5f45362707343fde8fe6bedacf370e78e33985ebdc169f8d110d7af1f44fa80d2887f8e6703a6049455c273d30bff00f80432f74b9186f637422bc0f1026fb9fd8bd5b41d3c8a10a109cd8730f0cfb33757c78c24395232483b51f8fe008ca5ab1d50a9321fd1f3e5632b9b055afe70cb9dc0a858e5861527cb14e18520eedf1c2044aa97d7c861ef699c07ff9bd7ce3ac333f7db85b99bca10abdd0295dcf49416bcace0e1bec8c340a7d650cda0121761c15f31bf59bdea4a2d8a89a600356c0e7faf32c5c61ce94bc682ab44ce5aac163d63359b08e9d08939c91d3a3731255981cb9356e245c9bf415c26603f1cf30521e4e3a86ab139ae53056593da7f585a97df97bcd8ed17186445eb5070a8c34f5d8339bf2d7', '\xe241aaff5cad9604e890b0a2fb969a6518f648442a93389700000014aaa33cbbb29a45d4182e2122e4cbfc188499955d207e8328b329c7', '1b7bcf0779c3123abd4f', '["approve"]', '[]', 3153600000, 1, NULL, NULL, NULL, NULL, NULL, 'c13596113b1cb570258eaed0a4d21378');
INSERT INTO public.callgate_approvals VALUES ('ap_0663e98a48e8eee53011115a13', 0, 'd39f2f32d9541a0ef464d330323cffe3', 'b926967a80674ce14813dda4d12b050d', '4aa5ec32841cac67f68cd7eebe69c195', '7b8a463691aa12a0bf30aafca7d1bd95', 'acme', 'alice', '会话-1', 'pay', 1, 'pending', 0, 'approve', 3153600000, 1798704558.826046, 4952304558.826046, 1798704558.828701, NULL, NULL, NULL, 'pl_0663e98a487c0d6fcabf54d459', 'large', '\xe241aaff5cad9604e890b0a2fb969a6518f648442ccf7b1f000000180df877a221b1dab384fe8c6b0c9084a42f80634a61aaedce2b25d5f244248be8a570e287015b8f3f85accb413436dd986325792cb06b01e657feab2d8077693f1d77d872d92e56969ec393e65dd00c7a6631be4038336b53b5d4beea9af855f5fffff918fd39a76f64f7479f619c970628cf267e509560aa1d811f8f4c11a363736b7aefd8c0f3c196fb7233d2a87e424088e1eb3be7a62c7bb9c061f496eea3394452779b65dc39fecd822497dfd9afb50adab2b7ddbd3c1899877f184b3b9113fc1a5327ac7a8bfb8a4bb823b1a4b9503e276a27108206badbb6f8b12d4fe8a7f3c79c313597d21858e4df21a8e07da2f2d733d200b13fa9585f74e2298a037078e27f330a4b10d7fe42e73762c771a8c886da2b481a304f8756009e68a81637d971e5cb480ab3f3c703c9d48985a7284d6afe78d9b170ce4f150a330378d6f731cb9b53a160e1f4f2f9a44589f17280dfff6b5a48f1089a1ca314976fbdb5a831bbd18807c7de3f95943492eba7ad8c72e085c69d6da1eb1ea7', NULL, '0093f5e6dbe3399ec38e', '["approve"]', '[]', 3153600000, 1, NULL, NULL, NULL, NULL, NULL, '239f7cc53cb6ca5c00408275ad7822b1');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e98a45c0f77371d0bc2d85', 1798704558620919, 'claimed', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_0663e98a45bfdf178ba490c39e', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"paid","amount":50,"memo":"退款"},"gates":"tparbevlw"}', '14576c8915beb0c157f5f44651f6e669', 1, '4ef469aa5a52 5e41ec39ea5a e58b721586d2', '263c87b7d7ddc887bdba696483f82768', 'dd1785dae832e749affae8a57ce31e10');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e98a45ec9cc0522d9a41bf', 1798704558632092, 'succeeded', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'succeeded', NULL, 'paid', 'ex_0663e98a45bfdf178ba490c39e', NULL, 1, 0, 1, 35276, '{"purpose":"退款","arguments":{"order":"paid","amount":50,"memo":"退款"},"gates":"tparbevlw","cause":"returned"}', '3263c2f23f5d2f11d2412be965d2f70b', 1, '4ef469aa5a52 5e41ec39ea5a', '263c87b7d7ddc887bdba696483f82768', 'dd1785dae832e749affae8a57ce31e10');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e98a462da1043d59f05da6', 1798704558648737, 'claimed', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_0663e98a462c878c7505f3b67d', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"declined","amount":50,"memo":"退款"},"gates":"tparbevlw"}', 'a9c5c477ba50091a17e56dab5b332738', 1, '5e41ec39ea5a 726221a028b4 d643ee8dc44f', 'f33d33c1b22262e5deb269df55aeae57', 'eeedcdf220eff941e55f6f2dcc17bcb2');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e98a4635b959c26ab41137', 1798704558650809, 'failed', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'failed', 'NO_FUNDS', NULL, 'ex_0663e98a462c878c7505f3b67d', NULL, 1, 0, 1, 14265, '{"purpose":"退款","arguments":{"order":"declined","amount":50,"memo":"退款"},"gates":"tparbevlw","cause":"declined","message":"余额不足"}', '3358d533ed240c79f484dc2d55dd6473', 1, '5e41ec39ea5a 726221a028b4 d643ee8dc44f', 'f33d33c1b22262e5deb269df55aeae57', 'eeedcdf220eff941e55f6f2dcc17bcb2');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e98a4661372a3a9226985f', 1798704558661943, 'claimed', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_0663e98a466040d24331906768', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"unavailable","amount":50,"memo":"退款"},"gates":"tparbevlw"}', 'd9c6186f054c7bca044fb1fdf5e64660', 1, '5e41ec39ea5a 69440c13d1cb d7ad448a81c0', '9c884692385900d9b927cab2a57364f8', 'a85b09132c025151e2ed31938d57e7ed');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e98a466991f596636ac934', 1798704558664081, 'failed', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'failed', 'UNAVAILABLE', NULL, 'ex_0663e98a466040d24331906768', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"unavailable","amount":50,"memo":"退款"},"gates":"tparbevlw","cause":"unavailable","message":"The system is unavailable, and nothing happened."}', 'd2268cbfca24573275a62603ddf0e9af', 1, '5e41ec39ea5a 69440c13d1cb d7ad448a81c0', '9c884692385900d9b927cab2a57364f8', 'a85b09132c025151e2ed31938d57e7ed');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e98a467281b1c2f7094a5d', 1798704558666369, 'call', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'failed', 'UNAVAILABLE', NULL, 'ex_0663e98a466040d24331906768', NULL, 1, 0, NULL, 13098, '{"purpose":"退款","arguments":{"order":"unavailable","amount":50,"memo":"退款"},"gates":"tparbevlw","message":"The system is unavailable, and nothing happened."}', 'ec1f927e5ba3143d40b47c436b8b7471', 1, '5e41ec39ea5a 69440c13d1cb d7ad448a81c0', '9c884692385900d9b927cab2a57364f8', NULL);
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e98a4699fc5c461807a434', 1798704558676476, 'claimed', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_0663e98a4698c63f93ee37e43e', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"lost","amount":50,"memo":"退款"},"gates":"tparbevlw"}', '73b639b30a92b5cdd198b0d0347e4fea', 1, '1458f1bdc6d3 31ccc687531a 5e41ec39ea5a', '9d25d644f80383dab5a2b43fb7c4b2f4', '195ee975928dc42cbbe005dd96a4f9be');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e98a46a232c295fa4523fc', 1798704558678578, 'unknown', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'unknown', 'OUTCOME_UNKNOWN', NULL, 'ex_0663e98a4698c63f93ee37e43e', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"lost","amount":50,"memo":"退款"},"gates":"tparbevlw","exception":"the tool: ConnectionResetError (at release/shop.py:58 in book)","cause":"no answer","message":"It isn''t known whether this happened. It won''t be done a second time."}', '333affb765be2475b54005fa8fc30324', 1, '1458f1bdc6d3 31ccc687531a 5e41ec39ea5a', '9d25d644f80383dab5a2b43fb7c4b2f4', '195ee975928dc42cbbe005dd96a4f9be');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e98a46c05bf398644dd641', 1798704558686299, 'call', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'unknown', 'OUTCOME_UNKNOWN', NULL, 'ex_0663e98a4698c63f93ee37e43e', NULL, 1, 0, NULL, 19057, '{"purpose":"退款","arguments":{"order":"lost","amount":50,"memo":"退款"},"gates":"tparbevlw","exception":"lookup hook find: ConnectionError (at release/shop.py:65 in find)","message":"It isn''t known whether this happened. It won''t be done a second time."}', '3113077504ba2a0f6445a10ea97aef93', 1, '1458f1bdc6d3 31ccc687531a 5e41ec39ea5a', '9d25d644f80383dab5a2b43fb7c4b2f4', NULL);
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e98a471d8a2c4350e00534', 1798704558710154, 'claimed', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_0663e98a471cab7238a9617cec', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"keyed","amount":50,"memo":"退款"},"gates":"tparbevlw"}', '91392574651278db39cff4f9653e4c2b', 1, '22f7bdf63a9d 5e41ec39ea5a a830fc2a0ba1', 'c8c8a7365677e23b61effe5976500bb1', '62e511dc36497c7e37d6895b4c2f67ef');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e98a472854b46ceee2ad52', 1798704558712916, 'succeeded', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'succeeded', NULL, 'keyed', 'ex_0663e98a471cab7238a9617cec', NULL, 1, 0, 1, 21545, '{"purpose":"退款","arguments":{"order":"keyed","amount":50,"memo":"退款"},"gates":"tparbevlw","cause":"returned"}', 'ca4ed633fafa80db85c2d606fe971944', 1, '5e41ec39ea5a a830fc2a0ba1', 'c8c8a7365677e23b61effe5976500bb1', '62e511dc36497c7e37d6895b4c2f67ef');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e98a474ba3eb4d7feefe6c', 1798704558721955, 'claimed', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_0663e98a474a973d74f42b3b20', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"undone","amount":50,"memo":"退款"},"gates":"tparbevlw"}', '5d4a75af1c7b5675f86d945b02d15f22', 1, '0c5a24f51eda 5e41ec39ea5a d3f7b405becc', 'ea789857fec7ae180f96994c200d333c', '9d0a033973b37ca22255d18c68e5033f');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e98a4754621c92aba588f6', 1798704558724194, 'succeeded', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'succeeded', NULL, 'undone', 'ex_0663e98a474a973d74f42b3b20', NULL, 1, 0, 1, 8370, '{"purpose":"退款","arguments":{"order":"undone","amount":50,"memo":"退款"},"gates":"tparbevlw","cause":"returned"}', 'a0e7d2c45ffac5cee2dd78c44c4f06b8', 1, '5e41ec39ea5a d3f7b405becc', 'ea789857fec7ae180f96994c200d333c', '9d0a033973b37ca22255d18c68e5033f');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e98a478cd46f4e8f79b994', 1798704558738644, 'claimed', 'acme', 'alice', '会话-1', 'reverse', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_0663e98a478bb92b8358b84c84', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"reverse undone","amount":50.0,"memo":""},"gates":"tparelw","compensates":"ex_0663e98a474a973d74f42b3b20"}', '52572c9e91c552456157ab09d731597e', 1, '45df13f0208f 608081f506f2 98983ad2fb42', '29bfa8e66d900d30eeeeb93456f98d71', '4c1a2152248231a0c90ae6f1b4d09976');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e98a479d9ad0f9ec78ea8f', 1798704558742938, 'succeeded', 'acme', 'alice', '会话-1', 'reverse', 1, NULL, NULL, 'succeeded', NULL, 'reverse undone', 'ex_0663e98a478bb92b8358b84c84', NULL, 1, 0, 1, 14863, '{"purpose":"退款","arguments":{"order":"reverse undone","amount":50.0,"memo":""},"gates":"tparelw","compensates":"ex_0663e98a474a973d74f42b3b20","cause":"returned"}', '4366be15012e4c5622034c4f4e3140fb', 1, '608081f506f2 98983ad2fb42', '29bfa8e66d900d30eeeeb93456f98d71', '4c1a2152248231a0c90ae6f1b4d09976');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e98a47a307d06f2a31920b', 1798704558744327, 'compensated', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'compensated', NULL, 'undone', 'ex_0663e98a474a973d74f42b3b20', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"undone","amount":50,"memo":"退款"},"compensated_by":"ex_0663e98a478bb92b8358b84c84"}', '1b21293264588822c0cabbebad41cfa0', 1, '5e41ec39ea5a d3f7b405becc', 'ea789857fec7ae180f96994c200d333c', '9d0a033973b37ca22255d18c68e5033f');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e98a47c12907b2746e51c5', 1798704558752041, 'claimed', 'acme', 'alice', '会话-1', 'transfer', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_0663e98a47c02604d31811171e', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"accepted","amount":50,"memo":"退款"},"gates":"tparbelw"}', '6081f2b434ce677040a7837fade2f746', 1, '058cb9232db4 5e41ec39ea5a 9708b7d3e6b6', '79389c5e764b39913ade93d43894e3de', '1709c1fd6dcb9ffef8e896377487bae4');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e98a47ce7b4a0295787cc2', 1798704558755451, 'accepted', 'acme', 'alice', '会话-1', 'transfer', 1, NULL, NULL, 'pending', NULL, 'accepted', 'ex_0663e98a47c02604d31811171e', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"accepted","amount":50,"memo":"退款"},"gates":"tparbelw","cause":"accepted"}', '029e189df81c385a7b38df567762bb9f', 1, '5e41ec39ea5a 9708b7d3e6b6', '79389c5e764b39913ade93d43894e3de', '1709c1fd6dcb9ffef8e896377487bae4');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e98a47e195d9610399190b', 1798704558760341, 'call', 'acme', 'alice', '会话-1', 'transfer', 1, NULL, NULL, 'pending', NULL, 'accepted', 'ex_0663e98a47c02604d31811171e', NULL, 1, 0, NULL, 13254, '{"purpose":"退款","arguments":{"order":"accepted","amount":50,"memo":"退款"},"gates":"tparbelw"}', '6d4136ee26dda4f059f21af48e195357', 1, '5e41ec39ea5a 9708b7d3e6b6', '79389c5e764b39913ade93d43894e3de', NULL);
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e98a47f86fd8276bd61081', 1798704558766191, 'claimed', 'acme', 'alice', '会话-1', 'gift', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_0663e98a47f776ea92897119c2', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"gift","amount":50,"memo":"退款"},"gates":"tparbeqlw"}', '4c8d5c967388302230c1c9cae35df070', 1, '5e41ec39ea5a d317c328feff e8dea7205a4f', 'f1f5fd710e972405e3c1fed99e63d750', '05ee2d224ecc2f8a11db1356e7a05788');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e98a4815737f5b559128fb', 1798704558773619, 'succeeded', 'acme', 'alice', '会话-1', 'gift', 1, NULL, NULL, 'succeeded', NULL, 'gift', 'ex_0663e98a47f776ea92897119c2', NULL, 1, 0, 1, 9237, '{"purpose":"退款","arguments":{"order":"gift","amount":50,"memo":"退款"},"gates":"tparbeqlw","cause":"returned"}', 'aa27ddd50b040ab4f330bc0730d366ba', 1, '5e41ec39ea5a d317c328feff', 'f1f5fd710e972405e3c1fed99e63d750', '05ee2d224ecc2f8a11db1356e7a05788');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e98a48293dbee5c473edac', 1798704558778685, 'approval_requested', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'needs_approval', NULL, NULL, NULL, NULL, 1, 0, NULL, 2990, '{"purpose":"退款","arguments":{"order":"asked","amount":600,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","switch":"passed","budget":"passed","resource":"passed","approval":"needs_approval"},"asked":"approve","preview":"pay(order=\"asked\", amount=600, memo=\"退款\")\nMove money.","approval_id":"ap_0663e98a4827dac871d9352380"}', '658dd6ea9e4b24d1c9d24e7a62493cb8', 1, '07558e7e36dc 15253e853f6f 67257f14aef5', 'cbb7311ee5d50d91a8b9a6bf6d78bf8c', NULL);
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e98a484eecb9fde45eb752', 1798704558788332, 'approval_requested', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'needs_approval', NULL, NULL, NULL, NULL, 1, 0, NULL, 7111, '{"purpose":"退款","arguments":{"order":"rejected","amount":700,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","switch":"passed","budget":"passed","resource":"passed","approval":"needs_approval"},"asked":"approve","preview":"pay(order=\"rejected\", amount=700, memo=\"退款\")\nMove money.","approval_id":"ap_0663e98a484db5a89556041454"}', 'c8671b6e54c3938ec4a9c7079748cfa6', 1, '5617d6c246cd 5e8e398daa21 94e288fbe377', '8fe742fd243f5feda2d271c5917b725b', NULL);
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e98a485840eb9c3297cacb', 1798704558790720, 'approval_rejected', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, 0, NULL, NULL, '{"purpose":"退款","arguments":{"order":"rejected","amount":700,"memo":"退款"},"note":"太多了","by":"王经理","approver":"王经理","was":"pending","approval_id":"ap_0663e98a484db5a89556041454"}', '8687df65bdffc479bcb72267f7b07d8e', 1, '5617d6c246cd 5e8e398daa21 94e288fbe377 a62a739075ff', '8fe742fd243f5feda2d271c5917b725b', NULL);
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e98a487d1055f19b16880f', 1798704558800144, 'plan_started', 'acme', 'alice', '会话-1', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'pl_0663e98a487c0d6fcabf54d459', 0, 0, NULL, NULL, '{"purpose":"退款","plan":"both","steps":{"small":"pay","large":"pay"}}', 'adf966501d6c3f730514df8be6878834', 1, NULL, 'c85771ffbf79e9a82eb61216d6899116', NULL);
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e98a48b7d6ab654e8bd8d6', 1798704558815190, 'claimed', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_0663e98a48b6b0a425a133efc1', 'pl_0663e98a487c0d6fcabf54d459', 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"plan-1","amount":1,"memo":""},"gates":"tparevlw","step":"small"}', 'c2c59bbfda8074cd285cb6002db7d499', 1, 'a76270a3468c d85a61852397 e6235ee2595d', 'bbd29b7035e2d72d2407ee64548d8446', '3588443e7b09a0e8e02a2ae7d4685287');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e98a48c7168484c166c5b7', 1798704558819094, 'succeeded', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'succeeded', NULL, 'plan-1', 'ex_0663e98a48b6b0a425a133efc1', 'pl_0663e98a487c0d6fcabf54d459', 1, 0, 1, 9989, '{"purpose":"退款","arguments":{"order":"plan-1","amount":1,"memo":""},"gates":"tparevlw","step":"small","cause":"returned"}', '85762ad04adfe703a089c85d9939dd05', 1, 'a76270a3468c e6235ee2595d', 'bbd29b7035e2d72d2407ee64548d8446', '3588443e7b09a0e8e02a2ae7d4685287');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e98a48ea114230e9cde4cb', 1798704558828049, 'approval_requested', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'needs_approval', NULL, NULL, NULL, 'pl_0663e98a487c0d6fcabf54d459', 1, 0, NULL, 5409, '{"purpose":"退款","arguments":{"order":"plan-2","amount":900,"memo":""},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","switch":"passed","resource":"passed","approval":"needs_approval"},"step":"large","asked":"approve","preview":"pay(order=\"plan-2\", amount=900, memo=\"\")\nMove money.","approval_id":"ap_0663e98a48e8eee53011115a13"}', '1aa01b284fa127d0cabbc01574b6f73c', 1, '3d133f0f74e4 8e15f455c4e8 968ec3757055', '2cfdd34e202f538a3dc7923d69389162', NULL);
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e98a4924e7c9d7c772af33', 1798704558843111, 'plan_waiting', 'acme', 'alice', '会话-1', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'pl_0663e98a487c0d6fcabf54d459', 0, 0, NULL, NULL, '{"purpose":"退款","plan":"both","message":"Step large is waiting for approval.","reasons":[{"code":"step_needs_approval","facts":{"step":"large"}}]}', '4a7d1f15e229a5be5676eedb86ef3a90', 1, NULL, NULL, NULL);
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e98a49a1fae1bbfc26eb10', 1798704558875130, 'disabled', 'acme', '王经理', NULL, 'retired', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, 0, NULL, NULL, '{"by":"王经理","message":"It covers all calls of retired in every tenant.","note":"It is retired.","scope":{"tool":"retired","system":null,"tenant":null,"writes_only":false},"set_by":"王经理"}', 'c4c12b05df17cf6e2d38827adbc285cc', 2, 'a62a739075ff', NULL, NULL);
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e98a49a9d6a3df681805ba', 1798704558877142, 'key_created', 'acme', 'alice', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, 0, NULL, NULL, '{"key_id":"key_0663e98a49a81a61e0511d635b","permissions":["pay"],"roles":[]}', 'ddd3b2ab61a0517f5e3b0b0b1cb21fcb', 2, NULL, NULL, NULL);
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e98a49bd0b78d87f15a93c', 1798704558882059, 'claimed', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_0663e98a49bc2ed619a2617655', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"running","amount":50,"memo":"退款"},"gates":"tparbevlw"}', '9ceb609ce5810f68b78a41706ded6547', 2, '3bfc77e016d0 5e41ec39ea5a dfc7732d07b4', 'f0b0f604f4c98ab8123ae0f37eaf3bf4', '3effb71cab87c31af596430bdd1eff2a');
INSERT INTO public.callgate_audit_index VALUES (247004779180179, 1715378340, 1);
INSERT INTO public.callgate_audit_index VALUES (182701257684479, 1715378340, 1);
INSERT INTO public.callgate_audit_index VALUES (233995161456300, 1715378340, 1);
INSERT INTO public.callgate_audit_index VALUES (190001042775174, 1715378340, 1);
INSERT INTO public.callgate_audit_index VALUES (166063699650230, 1715378340, 1);
INSERT INTO public.callgate_audit_index VALUES (106105052399346, 1715378340, 1);
INSERT INTO public.callgate_audit_index VALUES (189277098007559, 1715378340, 1);
INSERT INTO public.callgate_audit_index VALUES (151940587910291, 1715378340, 1);
INSERT INTO public.callgate_audit_index VALUES (86811651758674, 1715378340, 1);
INSERT INTO public.callgate_audit_index VALUES (54755573846810, 1715378340, 1);
INSERT INTO public.callgate_audit_index VALUES (184928342510497, 1715378340, 1);
INSERT INTO public.callgate_audit_index VALUES (125765796505780, 1715378340, 1);
INSERT INTO public.callgate_audit_index VALUES (13581306633946, 1715378340, 1);
INSERT INTO public.callgate_audit_index VALUES (103964943952417, 1715378340, 1);
INSERT INTO public.callgate_audit_index VALUES (252387077228242, 1715378340, 1);
INSERT INTO public.callgate_audit_index VALUES (245884118441660, 1715378340, 1);
INSERT INTO public.callgate_audit_index VALUES (167779589356354, 1715378340, 1);
INSERT INTO public.callgate_audit_index VALUES (175652195740627, 1715378340, 1);
INSERT INTO public.callgate_audit_index VALUES (26038847260288, 1715378340, 1);
INSERT INTO public.callgate_audit_index VALUES (251583075254497, 1715378340, 1);
INSERT INTO public.callgate_audit_index VALUES (196257525450499, 1715378340, 1);
INSERT INTO public.callgate_audit_index VALUES (137795927536405, 1715378340, 1);
INSERT INTO public.callgate_audit_index VALUES (157083641599800, 1715378340, 1);
INSERT INTO public.callgate_audit_index VALUES (165539908776021, 1715378340, 1);
INSERT INTO public.callgate_audit_index VALUES (94660387292877, 1715378340, 1);
INSERT INTO public.callgate_audit_index VALUES (6101959650740, 1715378340, 1);
INSERT INTO public.callgate_audit_index VALUES (189360520735714, 1715378340, 1);
INSERT INTO public.callgate_audit_index VALUES (120834856242067, 1715378340, 1);
INSERT INTO public.callgate_audit_index VALUES (103637229103706, 1715378340, 1);
INSERT INTO public.callgate_audit_index VALUES (65239213896195, 1715378340, 1);
INSERT INTO public.callgate_audit_index VALUES (130471015793837, 1715378340, 1);
INSERT INTO public.callgate_audit_index VALUES (237139179241920, 1715378340, 1);
INSERT INTO public.callgate_audit_index VALUES (115740981318091, 1715378340, 1);
INSERT INTO public.callgate_audit_index VALUES (184152126849308, 1715378340, 1);
INSERT INTO public.callgate_audit_index VALUES (184041238382220, 1715378340, 1);
INSERT INTO public.callgate_audit_index VALUES (275475139895313, 1715378340, 1);
INSERT INTO public.callgate_audit_index VALUES (18370884466112, 1715378340, 1);
INSERT INTO public.callgate_audit_index VALUES (222938100941571, 1715378340, 1);
INSERT INTO public.callgate_audit_index VALUES (164412469852495, 1715378340, 1);
INSERT INTO public.callgate_audit_index VALUES (23249706893167, 1715378340, 1);
INSERT INTO public.callgate_audit_index VALUES (169005543080301, 1715378340, 1);
INSERT INTO public.callgate_audit_index VALUES (79810876838523, 1715378340, 1);
INSERT INTO public.callgate_audit_index VALUES (48506655250757, 1715378340, 1);
INSERT INTO public.callgate_audit_index VALUES (280433653935456, 1715378340, 1);
INSERT INTO public.callgate_audit_index VALUES (113410743512821, 1715378340, 1);
INSERT INTO public.callgate_audit_index VALUES (237882694771607, 1715378340, 1);
INSERT INTO public.callgate_audit_index VALUES (230131251627313, 1715378340, 1);
INSERT INTO public.callgate_audit_index VALUES (128185741707756, 1715378340, 1);
INSERT INTO public.callgate_audit_index VALUES (233060830658252, 1715378340, 1);
INSERT INTO public.callgate_audit_index VALUES (76824414527631, 1715378340, 1);
INSERT INTO public.callgate_audit_index VALUES (145747743048401, 1715378340, 1);
INSERT INTO public.callgate_audit_index VALUES (163700681728887, 1715378340, 1);
INSERT INTO public.callgate_audit_index VALUES (253039590136157, 1715378340, 1);
INSERT INTO public.callgate_audit_index VALUES (232099011952383, 1715378340, 1);
INSERT INTO public.callgate_audit_index VALUES (273361280063548, 1715378340, 1);
INSERT INTO public.callgate_audit_index VALUES (213240450818347, 1715378340, 1);
INSERT INTO public.callgate_audit_index VALUES (69590580083748, 1715378340, 1);
INSERT INTO public.callgate_audit_index VALUES (134519373663492, 1715378340, 1);
INSERT INTO public.callgate_audit_index VALUES (8064044250844, 1715378340, 1);
INSERT INTO public.callgate_audit_index VALUES (235587253421135, 1715378340, 1);
INSERT INTO public.callgate_audit_index VALUES (38447439297181, 1715378340, 1);
INSERT INTO public.callgate_audit_index VALUES (256042984299087, 1715378340, 1);
INSERT INTO public.callgate_audit_index VALUES (253512734816488, 1715378340, 1);
INSERT INTO public.callgate_audit_index VALUES (43035539034022, 1715378340, 1);
INSERT INTO public.callgate_audit_index VALUES (22372245423827, 1715378340, 1);
INSERT INTO public.callgate_audit_index VALUES (52165509643734, 1715378340, 1);
INSERT INTO public.callgate_audit_index VALUES (156224944719080, 1715378340, 1);
INSERT INTO public.callgate_audit_index VALUES (17351165368009, 1715378340, 1);
INSERT INTO public.callgate_audit_index VALUES (67152871650532, 1715378340, 1);
INSERT INTO public.callgate_audit_index VALUES (182701257684479, 1715378340, 2);
INSERT INTO public.callgate_audit_index VALUES (177695934605503, 1715378340, 2);
INSERT INTO public.callgate_audit_index VALUES (211224545297686, 1715378340, 2);
INSERT INTO public.callgate_audit_index VALUES (190001042775174, 1715378340, 2);
INSERT INTO public.callgate_audit_index VALUES (273361280063548, 1715378340, 2);
INSERT INTO public.callgate_audit_index VALUES (164412469852495, 1715378340, 2);
INSERT INTO public.callgate_audit_index VALUES (225935389121008, 1715378340, 2);
INSERT INTO public.callgate_audit_index VALUES (43035539034022, 1715378340, 2);
INSERT INTO public.callgate_audit_index VALUES (103637229103706, 1715378340, 2);
INSERT INTO public.callgate_audit_index VALUES (105315803590312, 1715378340, 2);
INSERT INTO public.callgate_audit_index VALUES (65955528971984, 1715378340, 2);
INSERT INTO public.callgate_audit_index VALUES (161516315905202, 1715378340, 2);
INSERT INTO public.callgate_audit_index VALUES (230131251627313, 1715378340, 2);
INSERT INTO public.callgate_audit_index VALUES (246047723816884, 1715378340, 2);
INSERT INTO public.callgate_audit_links VALUES (1, 30, 'da72f89d17b07527a73be6bb44de62e7');
INSERT INTO public.callgate_audit_links VALUES (2, 3, '0339b14f4a41af5ce989a84293c165a5');
INSERT INTO public.callgate_breakers VALUES ('tool pay', 1, 0, NULL);
INSERT INTO public.callgate_controls VALUES ('["retired",null,null,false,true,"王经理"]', 'switch', '{"tool":"retired","system":null,"tenant":null,"writes_only":false,"admin":true,"by":"王经理","reason":"It is retired.","at":1798704558.8749843,"warning":null}');
INSERT INTO public.callgate_counts VALUES ('4e6877b5a4cc9a698484', 'c305f3a6c43e', '[1798704558.5949984,11,0,1798704558.775426,{}]', 1798704558.849087);
INSERT INTO public.callgate_executions VALUES ('ex_0663e98a45bfdf178ba490c39e', '\xe4b0e7ccfda96484715d6d4c5d4954eb', 0, '\x', '\x7290cce343069b926af555ea594dcc10', '\x9978a429a075e8798998e1f9e142ece9', 'acme', 'alice', '会话-1', 'pay', 1, 'SUCCEEDED', 1, '\xdd1785dae832e749affae8a57ce31e10', 0, 0, 0, 0, 1798704558.6265, 1798704558.6265, 1798704558.6265, 1798704559.6265, 1798704568.7264998, 1798704558.63431, 1798704558.63431, 1798704558.6265, NULL, 'paid', NULL, NULL, NULL, NULL, NULL, '531b7d643ce98835b0e3992fd2d403ef', '\xe241aaff5cad9604e890b0a2fb969a6518f648442077215a0000000067ba28c100db873ad6354ef7383f8d148f848f899b078a699279af8151df588c4cf7530d0d1f2ce802698c5ef3e53e6769646c605aa637637c81e0b6bd7a29dfd04a1673189926418e2b84ca150317f8d52fc1eb8209d2e3630871cd34689199124e281fc636cbd98a55ee84ea242c8092cd684b823ee99283eec22d5e7eb14c9b6e87a6e2c94e75f58d7cd924e0be7df5ad8a61321d183b40c402434b21569511ffdfc339274783fd7e09195fee614e78cd717f7df1168290940fb99f211c306a3c370e403c35ee582c73cd1df65aa92a07673213a2', '\xe241aaff5cad9604e890b0a2fb969a6518f648442109311b000000018383cc24f6f7a19e6bb5aad4bc7314395bb0843a0b87ee00f2c05d5c5bbc37bfac2bf1989e86a3e7db106a9168cc437b0f38cc59a228bfdaa6d3baeb5629109e875957d18b0462c50542ed9a802e073f76620077f708110270d1027ede4d583b5845cd55dce8285551c83ddcc5eb367d6f03a31d988cf73d624e3d8fe5479b5fb12721e3c016db1aaa516afc70ab83540c21e1a8d298e69c7e31b509f25a3acc645ed38a56bbf98fcacb66d7afe360ba0ac5', '\xf11b4f4c9f3fb402fa0c', '\x678d2eed2d465138f484', '445bb885b7763ffea637', 0, NULL, 'proposal', 1, 0, 0, NULL);
INSERT INTO public.callgate_executions VALUES ('ex_0663e98a462c878c7505f3b67d', '\xe805521fca0b140282e2861a72f225a5', 0, '\x', '\xa0a95de86491d4fd82678dd6ace52cac', '\x6dc4df54fc783e451e5ea627b12da827', 'acme', 'alice', '会话-1', 'pay', 1, 'FAILED_FINAL', 1, '\xeeedcdf220eff941e55f6f2dcc17bcb2', 0, 0, 0, 0, 1798704558.649819, 1798704558.649819, 1798704558.649819, 1798704559.649819, 1798704568.7498188, 1798704558.651947, 1798704558.651947, 1798704558.649819, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '\xe241aaff5cad9604e890b0a2fb969a6518f64844221faba9000000027ff3d0e7a829b7526b5166e3406d9761849c5ba6500981e76b4b0c70e145a9b6b50c8595655a6f1dbe6560f252c6f4a936e4eefbc53f881e949d4b0187c93f34e57e67183a54a9f056ff428cadc1a19d86b2fa3fd6742e0e4449fd3830ba8d0b02a214d8abadd5ae29c053237ba90ae12e95a4606e567c8f6ecf430a1d5ea36afa453da0c57c645ceb0a1773d08141f24aa8a764ed88c6a51c8ab4d2704a21d3f4e8134b89afd8d7d3c8564c977a3b59bc609c5fbfa0bd31bf4e9a1c3d71e6f235bfae136b2880e324dd1f1310fa7a18b553f7d2c64ba5ceb2fede2add4ff9658cae2038bcea', '\xe241aaff5cad9604e890b0a2fb969a6518f64844223fcab2000000038196761adb76c40147e4c1ef7031eba1ae6f8364cb227a2e808462029ef090b80065f261ac49d0de715007a96a0114bd9ec03f1a0bf40f4ad118992553aa93eac723231d4fdbcf3b574e04121c780d228f39bbbbd6931982131eaa5e3282304e4cac11a840bd7735761ac8521a531f64629321a55f1e0200992f4a8f9b361f4fb4d119127311f9da19e3ca26688b57b6ea314a56f80254a1e91f300d5835', '\x26350ba202f9228218e0', '\x9ff54db732bb5617edc4', NULL, 0, NULL, 'proposal', 1, 0, 0, NULL);
INSERT INTO public.callgate_executions VALUES ('ex_0663e98a466040d24331906768', '\x949ae8c86044f263d3b104ebc2706480', 0, '\x', '\x4971a357e32efc23c433808c03e6fdcf', '\x65a781b48693eca7b5cd5c210727c699', 'acme', 'alice', '会话-1', 'pay', 1, 'FAILED_RETRYABLE', 1, '\xa85b09132c025151e2ed31938d57e7ed', 0, 0, 0, 0, 1798704558.662661, 1798704558.662661, 1798704558.662661, 1798704559.662661, 1798704568.762661, 1798704558.66553, 1798704558.66553, 1798704558.662661, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '\xe241aaff5cad9604e890b0a2fb969a6518f6484422e9768f00000004487e7700c3a8e07674bd4750668819a98457ea2b21cdc2b25234b24899594396a1e29338d4f3afeaee8222212c5745334842d98700ed890acb9e13844a7468c8b8420cb4cbc68ff7a82a1a9d77f5576376475538428393ecfc5af0636a82d99b7ed6d02de54247edafd972e939493bd8c23d545bf968ac00719d39849a76b3ab7bc842747aa23a8b493f5d08c84c0268778d7a29a4f6f470ffdf4ef95b2f77a104d18ca5c2f9d50044acd34cbd443efbcd506bb740b3cf90f7b6f51796408c62001678d72ae80e56bb4e56a8609241813748a858e59cc570a95c2ef7d452d8c59b2d830a7bffabc8ba66834315762064ccc9', '\xe241aaff5cad9604e890b0a2fb969a6518f64844230847600000000554ce870997337f643ca823aed87e22d6119bcf4429e476ba0e10a52fb8f446f513ae0f4f884b878ff78bdc5c47cb02aba9d78b8d5d99e0f59456bbeb56ac14f54de7f5001a98f6edb5a41e058e21f39acd0b128d3f2ae87e97d8aa5527ab4930f439f5340ca67681224e2f69c24c1b2dffc21b20a8aa2f3b90f94bc7ae9c10ec01579b4ee8f38d5c0b14e45e7b2b9749f57f40f1d09ae7f5e9b771856f92922b7799eb142607f61a63867661517fca044b773563fa42c9ff90f26c41b3988837fa99280393549411b5fdbc086b9d4e071af1', '\xb95476da14d5a8d15032', '\xaf2660f51dff5915f2b7', NULL, 0, NULL, 'proposal', 1, 0, 0, NULL);
INSERT INTO public.callgate_executions VALUES ('ex_0663e98a4698c63f93ee37e43e', '\x4d692f5b76c8545394745df6f6c0bfdc', 0, '\x', '\x2cba1774e9fd1ef721d5d601b89181bc', '\xeb8bc647460c13c502b1fa12e7065a14', 'acme', 'alice', '会话-1', 'pay', 1, 'UNKNOWN', 1, '\x195ee975928dc42cbbe005dd96a4f9be', 1, 0, 1, 0, 1798704558.677182, 1798704558.677182, 1798704558.677182, 1798704559.677182, 1798704568.7771819, 1798704558.679672, 1798704558.679672, 1798704558.679672, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '\xe241aaff5cad9604e890b0a2fb969a6518f6484423c70090000000061f7d2cdabf3f1110c4d655f935c4c069c736ae48fce6326493a29dcde9b89a7ee9aafa7cfdafc76b92e55ca1ecb278c1d0f8fc787c9284dbc9bd755ed46fbefcbe7f12c1f3355f1d3b69810d6dfd5665d7e1ccb7bf50249c600e271c9d4cb28cba7a6d2f69f2d87005538b5af4a50f97861478178a3b19af4421c3637c7c1cfefb136506ec780595113e98d4d2f6ad118f95a80b534f46d49031a8ee3a2c9adf5cfe7d5f038b801caa8f1bafe296d590be9499a49429e3f577f3adf2c8dadc46a0ce75965f2097565b0f050dc928d08cd102971a35', '\xe241aaff5cad9604e890b0a2fb969a6518f6484423e7647a000000078fbb4d1689b888d65d667bfb3e2cf57c2b24adb7d4d36a9a47290eafc9177cc5d4b0a83ae21d3fa3bdb8190b1053b25642411760cdc06dd5b8b82972ee324556b4dd730ef7367743c9a790bf323d8a9f89e80cc578a24ac7c6b7b424f218a739f188a031a38530c456bece0e6b7e9c5e933310fcfaa5422723454dae3a0585c1a820d184b6f22c49f824074bbd5b78c2ceb4b55601e5df0cfca93f7313581ab1b3be28775a6a29a3f99ebc011c4d1ff4b940eb05bcbc1bd3ded696f66792dfeb40e565dd35832c6255e3104f3d454ebb4d371863cf63bfbb8073b3ccdd5e34297c3612864979e3fdd8fa7d8e495e14c6d8314c2abe5990f4975f5df8e39b1629d99d4469855ac7e0f29bcad588b5fcd154a320aa2e55257bdf0bd199d22f50b70fb3146aa2e5a6fb56b3b48b507ca1c10f074c6cb85beb78c56a58bfb4eed457c212', '\x5bf2909f45f106d06d73', '\x0fed3bc4ace05b04599a', NULL, 0, NULL, 'proposal', 1, 1, 0, NULL);
INSERT INTO public.callgate_executions VALUES ('ex_0663e98a471cab7238a9617cec', '\xbb5b760a1d0169be6e7edc2cbda97f57', 0, '\x84bb3099898e94a3b55d62d31e4e1933', '\x117136f6c0e83a8981d1f03eb4779469', '\x255bd9eff4bab1f3a43e3810e943d4ea', 'acme', 'alice', '会话-1', 'pay', 1, 'SUCCEEDED', 1, '\x62e511dc36497c7e37d6895b4c2f67ef', 0, 0, 0, 0, 1798704558.711039, 1798704558.711039, 1798704558.711039, 1798704559.711039, 1798704568.811039, 1798704558.714699, 1798704558.714699, 1798704558.711039, NULL, 'keyed', NULL, NULL, NULL, NULL, NULL, '8db092f23b9c361e5e6669bdc1f4a985', '\xe241aaff5cad9604e890b0a2fb969a6518f6484425c9652500000008ceca1a767e69bbb083b3dcceeda227d72a005044e84269ca67c9ed763456fa9f343a2ee638a7769d3b383fc371726f26ead74d673d34d43290d2b2ed18a713729227f93fe1ff8a196c2631b6937caf651668838b761a2bbec3de6dae5ddf3ad7c785ed57cf6a717c7862da5aa05cf94114820376940ada6ec4047f081658b22f08adc3f366bc170f0a443a6d48ad1b893d548be549c162ddfb36e4f17897b1cf70ea9e44c11e5cf9b426a069e585a676e51d9d5c5f1cda2ce22e08586901df25c9483dec16dbccad9661be2b12898591aab12fe53f423715b5c2', '\xe241aaff5cad9604e890b0a2fb969a6518f6484425f0b4b40000000901dd80b1ef84060cdb2425544c25f8cae6e8bad6cf9649738e456ef80d64899c820598a4e382851c0485e969ad911d82a09ef1821b5a759503a933747644a78ef5205bff7757308426dea8af0f94ebd5d560249acb2b6438b3a5e20880b9432131f6133d203b410a583dc9d83d75a614e18d3d2677093fda3794088492bcf28bef932642477e896d54be151094c5d4fd93c3e1f7061d8f83794a0b63e4f12c506460915ae967fc316fcd4174fa12f2c5d5e9ccdf0c', '\x9fae49ca7498971410e6', '\x764b3f8a36979e85cb98', 'ff289439337abdf87692', 0, NULL, 'proposal', 1, 0, 0, NULL);
INSERT INTO public.callgate_executions VALUES ('ex_0663e98a478bb92b8358b84c84', '\x9b55d4a8bd2502913167da0a4b37c14e', 0, '\xb91a21d790c0f2796d7495dbaa6d32c6', '\x52ed137ee18a061e700478a271e3b241', '\x6440a38061e947262e49827f40eb1805', 'acme', 'alice', '会话-1', 'reverse', 1, 'SUCCEEDED', 1, '\x4c1a2152248231a0c90ae6f1b4d09976', 0, 0, 0, 0, 1798704558.73914, 1798704558.73914, 1798704558.73914, 1798704559.73914, 1798704568.83914, 1798704558.746064, 1798704558.746064, 1798704558.73914, NULL, 'reverse undone', NULL, NULL, NULL, 'ex_0663e98a474a973d74f42b3b20', NULL, NULL, '\xe241aaff5cad9604e890b0a2fb969a6518f64844277b8c3d0000000cd62557e966a10d53c417a4ca43674b1f3a1f00b79d47eb9eb555e48dafeba25c0026ab4d098ced63ecc163f456b96e7d357a3cbf2d3642f35acd13ce8d0d0ce7a28a75d68b8919cb7e4c976c39113fdf1be7968533988486c3c7d819cddc7e5e5e5f52108d5ed0a8381837b282cc27dfd962190f982a96ce4f5af3263dafaaf04c309c1e01bfceacb3d39dc922f64e2b85d5891de6b366dc733d07110dbe0f9c0305c304027279db60be92d1e0fc819180b128cda5c6a5b8fc98c9dfcf4e5b6801e33c7a1c9088a0698fd846835a8623084197fc2f2ae59ab0c75ee627804f91c9411466b2377c8bd940bc1615ce8cafd80e219764a69e28ff832a0bb49f216f48959a6019d7d5cf1bfa96ee28039906c1db8ef6a96a9bdfba22043b64f1587519eedf10971de0b3387c6498122177fac4639edd517a6c86f0b983633f', '\xe241aaff5cad9604e890b0a2fb969a6518f6484427a7f9ad0000000da47270a5615c04f2321abe264660677bbc6813fc16951675065e7ca406d149d658f17de473eb1dac82c12671337d27e4e700c13b3d1cfb5a3e970ecc40bbf1974e8b7d6b0932fda1391dda793ee11d0695e072c06e475be5275312c17fb728198d20d1ad45c0993dfa7fb84a60ca6df18dded44f7edce315d432e33548', '\xc404e4801afbba2c3383', '\xeab6c1c28d4469599c1a', NULL, 0, NULL, 'compensation', 1, 0, 0, NULL);
INSERT INTO public.callgate_executions VALUES ('ex_0663e98a474a973d74f42b3b20', '\xa5bd0a360fc7fd3e31a3941a6c2fb9c0', 0, '\x', '\xc45e3ad201ed0e605a6e73363ad46d9f', '\x9229f87b5a6de1435a621d424562f85a', 'acme', 'alice', '会话-1', 'pay', 1, 'COMPENSATED', 1, '\x9d0a033973b37ca22255d18c68e5033f', 0, 0, 0, 0, 1798704558.722537, 1798704558.722537, 1798704558.722537, 1798704559.722537, 1798704568.822537, 1798704558.72482, 1798704558.746064, 1798704558.722537, NULL, 'undone', NULL, NULL, NULL, NULL, 'ex_0663e98a478bb92b8358b84c84', 'b91a21d790c0f2796d7495dbaa6d32c6', '\xe241aaff5cad9604e890b0a2fb969a6518f64844267cdf600000000a5f6373c7a64fb0812e4e2467784812f7af1e4beda3f71ef7661857d2d4c3527dbacef3c6780a28e7d7c95e92f8d0e02367f357de825fe65e5b7663d03f1a13f7ccf3fdf305e91061932faef9018d54ddff2047ef28daec2ead1c97192064bd886f3b0d694203f43434963d8754439776d18f9822fd76101b8848118e81c33bebd2c78a6dc0c3ab5791dfcb819c2ebf42fbb3d299952b35518b63059368dcdbf494b096c08ee50530456f01e97596fb9da8388072bb1d7448674d794a6bfa5785d985d90402b3ad8c7c126380c96468cf761b74e77bd08ec5397b3662e015', '\xe241aaff5cad9604e890b0a2fb969a6518f64844269c9bc00000000bc5fcec59c9062b48cd39e2f9b15be336b3612c99da57ace179933a3fafab227a2f8ad53bce07c0c8819216c815e688e7a677d7947e1f676ddf060d31f5c6ffdc3713132ed340ccd1a09cf469f969ec39c5dc3271eead5ada183e863ae1d2e92f4a0067a1388c0944c536cee55a68b8f11766fc61fc80f67a8b06248bfba98ffcd96a86bc9defeac55349962316d3f2aec57874558d36788a6a0d64d0d15ccf08e267f978fbf72be1f3a178b3ce0c66f0e0a09f283b916cf6', '\x5ee49a09339695dd8e21', '\x6f91bdebb2eb18cec602', 'eab6c1c28d4469599c1a', 0, NULL, 'proposal', 2, 0, 0, NULL);
INSERT INTO public.callgate_executions VALUES ('ex_0663e98a47c02604d31811171e', '\x2212276f013135aa9751c0c9517325d5', 0, '\x', '\x5f512bc8bc862121e178fdf630a012f0', '\xcd36f3185f6c40910762c1d120d26cac', 'acme', 'alice', '会话-1', 'transfer', 1, 'ACCEPTED', 1, '\x1709c1fd6dcb9ffef8e896377487bae4', 1, 0, 0, 0, 1798704558.752504, 1798704558.752504, 1798704558.752504, 1798704559.752504, 1798704568.852504, 1798704558.756727, 1798704558.756727, 1798704558.756727, NULL, 'accepted', NULL, NULL, NULL, NULL, NULL, NULL, '\xe241aaff5cad9604e890b0a2fb969a6518f648442848301f0000000e981db7002e227d8d2f8de21775bb268f3dc5306ecbc389fe36351d8ced5c98c96886ac4378f114298e66458e0864aa180b20538e8858db4188cc7e9533d4e384458fd41ddae59d18b992bdda10f798a1843f73fcfd401dd2d836503ccfb16a22e4a38237c82e279235abb38cb564d27720b5e1e37f5bc64237872c8e8f41205a336d311aba1d9974a36f66d812116c3447968e0e5df4a201cb6d1f1532c418a29210102887dbb9beb188a460b8753aa37c281a19c55f40941ac1372d4c2f1e32c97d9ce4e89bf78c71788add2815acf6146d24192f615b72d46a08398a78a664c86dc409', '\xe241aaff5cad9604e890b0a2fb969a6518f64844286c01130000000ff3b37f6936dbf4980fb7027fa0ededece8db95374d85c017ed7a7b6204254d54aba0dbb9b0fd8bdc288356f1b88804fa2dd3b693eaa3ab00fb91405b49bfc23130aeb88f6a2ce2aa8c8420fabebd8d17af6d37e6addd69f855b3fed519714a874eeb53cf3b37c6f49346230c30e4a1', '\x0c9cb02a0ad891eedecb', '\x7e4b5cf4847d2a290577', NULL, 0, NULL, 'proposal', 1, 1, 0, NULL);
INSERT INTO public.callgate_executions VALUES ('ex_0663e98a47f776ea92897119c2', '\xc82d487ec113722fba79ee6c51c9c8c7', 0, '\x', '\xd569209adbce5655d6c10869b5c93afe', '\xb287efb0cd70226f8aaea243d978b6ed', 'acme', 'alice', '会话-1', 'gift', 1, 'SUCCEEDED', 1, '\x05ee2d224ecc2f8a11db1356e7a05788', 0, 0, 0, 0, 1798704558.767997, 1798704558.767997, 1798704558.767997, 1798704559.767997, 1798704568.867997, 1798704558.774625, 1798704558.774625, 1798704558.767997, NULL, 'gift', NULL, NULL, NULL, NULL, NULL, NULL, '\xe241aaff5cad9604e890b0a2fb969a6518f64844292048cf000000107c684a70fa5bbfa605b584cdcce5aae565bad44b2b24a0bb6b89993e131de47950c8e618c03af9b2e81a7a8aa91a3d033871b6ddd9d687b0a19966bbfea2e9f4490455bcdfc48c7dd294bbfe23ff2da049e0a7d110c960c19c1713826f56337952ffa2b91e17cbbe2d829fb06a9a756905ee3b57d25c233eab9aafb96a0c2b67964ea8f2e81dbfd65506c24dd447f1d4ae2377efda5b077a7e902454325833a936665bda4c161af19ce265d313bba8eeca6e8074569c5375d3c0e5c48d02681f92f6c023c48abe804d3db8a4b774cbd16bbb0fcf', '\xe241aaff5cad9604e890b0a2fb969a6518f648442961a7b400000011a31e50a39350fe4a2b9fcca8f2c4e68d49cf3d6e4a34580116e1d12a6274ae843da241ec8ac62e38596492c5745500be43842787e4a7948437fc05ca99e7e3faabbe483c09ec7a2c18a564039f1e0f335d3052f4edd05e9c91fe0e1c492d5c649ae1792cf5b53b', '\x18a5d175500386168f12', '\xd8938975997ec3e37e68', NULL, 0, NULL, 'proposal', 1, 0, 0, NULL);
INSERT INTO public.callgate_executions VALUES ('ex_0663e98a48b6b0a425a133efc1', '\x51150ced37d68a3c6fbf6d82000b8ab1', 0, '\x', '\x8562b2b9b3d7beebf61ae78b189818c9', '\xcc22d1dd6b4262bf6053d4d6910ec3d4', 'acme', 'alice', '会话-1', 'pay', 1, 'SUCCEEDED', 1, '\x3588443e7b09a0e8e02a2ae7d4685287', 0, 0, 0, 0, 1798704558.816897, 1798704558.816897, 1798704558.816897, 1798704559.816897, 1798704568.9168968, 1798704558.819795, 1798704558.819795, 1798704558.816897, NULL, 'plan-1', NULL, 'pl_0663e98a487c0d6fcabf54d459', 'small', NULL, NULL, '781ec520cdcf8bb1c44349a1add44a6a', '\xe241aaff5cad9604e890b0a2fb969a6518f648442c0b67150000001644f97952150e7cc216bfe9ba557fe6df71ef09e08e77ea99a3bccae7f343affcee8b431cc163c6b7d14c23e8e06e79c40e979cc017b188b4b76139afe412ffe538db50318b5734743a1c49a354562b541d3c22f10a4496bd3495aecbd51428b2fd5232d80c22bfe6093b67f9fb0c29902ea0f9e2aa06191a47f06d65d236fb84f73205dd83e71c12b35e1743a7e736d264db15440cce1f650fdb768a5627d9366ee06b128ab20fa219e5a449f606ea558e31f17322707586b629b265e56a29e397fe868c093cd2dbcd4446732fba6c582313e1eb1d9c73e6457e31eca7517388514f66911b707a311b41490efde9a37d85d5ef8a00d93c9ebd19452c6739148a4917b89b9da451844eb06e', '\xe241aaff5cad9604e890b0a2fb969a6518f648442c432c21000000172df7d23b72d07f36d3082f2cf4ea273f2331023ee04e864f6965b5d9c6fd3d69f47f82acd9b292eab3160273e74447b7c356b3a78f4998d3f100b725a9f4699f7ff7356f4c61367a57174f10ee34cfc54b6bfb2c8f0451685f98267b739749cad8529b610135d90cd9aff8997e9619755b6005bc29756966a40ecd40e888d4ab28d8d654b9e1ff24a92c86c4e100af5877ec39b967ff4ec3b259cacc338878605bb1ee66ada861ebf7ae864c97666f3f12e4d929b1c5', '\xb70b7803c0da0983a754', '\xe51ba68a121558fae63f', '088e3e82add549655ad5', 0, NULL, 'plan_step', 1, 0, 0, NULL);
INSERT INTO public.callgate_executions VALUES ('ex_0663e98a49bc2ed619a2617655', '\x3c740efe97fb83550cae150e1d86da8a', 0, '\x', '\x7112f8f90f09af960853490ae59b9712', '\xe5a2d11e55fe6e63aedbb51eb9c8a4fa', 'acme', 'alice', '会话-1', 'pay', 1, 'PENDING', 1, '\x3effb71cab87c31af596430bdd1eff2a', 1, 0, 0, 0, 1798704558.882433, 1798704558.882433, 1798704558.882433, 1798704559.882433, 1798704568.9824328, NULL, 1798704558.882433, 1798704558.882433, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '\xe241aaff5cad9604e890b0a2fb969a6518f64844300883000000001b33c44061dc823dd59f3970053f585b0c1f1151ed0760bc31a9f6bcb73f97262512111c787a427abf8363a12e0daac8b10d8b3eb824d86433736f212ca87544edf064730342222ec9f33ca1f0234eebd806c55eb37559f43ba022cf1a76acbb57ec597ecaacb69c731c9f23c674aa3928e7ec4808c50bd92d3037868fac931db2f98b40cceeabc17891f026a7cddd122a6e683311e7642a79c2d1f40fc622048cde05eeb98b01df9cc8e34ac9e659bd7ffffb723e2d6ea22efbf9982d9175ec86b439f5a0d2710a54d0f147ba647e89249187b81bdd39fa23b94e69fbf299aae9c6', NULL, '\xd9130190c45c2b44d6ae', '\xe3e745ecdd47ea03a12d', NULL, 0, NULL, 'proposal', 0, 1, 0, NULL);
INSERT INTO public.callgate_meta VALUES ('tallied', '0');
INSERT INTO public.callgate_meta VALUES ('data_key', '22a637a944148d8e7a4a63fe3fb2adf62014c2cb0668af14e86abf21b59702ccbd0f87eb8b9d5df9edfadd7f1ae47f726bcf9a518a5770ef8747dab500ee20d6');
INSERT INTO public.callgate_meta VALUES ('anchor', '0::6951a4f94896202f7129373051749ce8');
INSERT INTO public.callgate_meta VALUES ('head', '2:0339b14f4a41af5ce989a84293c165a5:f1065015b607bc3f135bf83b63747069');
INSERT INTO public.callgate_migrations VALUES (1);
INSERT INTO public.callgate_migrations VALUES (2);
INSERT INTO public.callgate_places VALUES ('lock lookup ex_0663e98a4698c63f93ee37e43e', 0, 'hd_0663e98a46b012d4b7ad5fd0bd', 0);
INSERT INTO public.callgate_plans VALUES ('pl_0663e98a487c0d6fcabf54d459', '213880a0aaa8879c5314bcaec83102ba', 0, 3, 'both', 'c10b6b4a0aa0ed15d1323be53681a870', 'acme', 'alice', '会话-1', 'waiting', 'forward', NULL, 0, 1798704558.800892, 1798704558.848913, '\xe241aaff5cad9604e890b0a2fb969a6518f648442b26482d000000150dcc6e73a76261570f41aa39ddf9a8619f5eb32e4434b5924d725d3f35d0766ec0c588968afd45566d12f2ab5a30d5e12a832e90e2c1a2fa1e3115a0f857295af4fedeb525026d870a54c6be16ef84fe17a3ad7a18c0f188105e8dd812e0164fcd86182a7644ea1019a56791d7363f6d1b766b0f0988e342f5a20c06d715bfc12044f5c3644ad993519e17bf5c08424d8d733dfc29648ab70704ceebdd9ed18d59ebe3f55a7961b25556893023765e32d668332b1c3edcbc19b9ef8d7a9b1f88fb2367ffb73e33dd072e1992c96c8d41c82c5518670c20f2d0f3baa256e9c620ae66214646cddd4ba713433a8591c30d69316bcd47e16fc3173bb545cbc9d4e8d71a0f1fb5072158944c7d3acd576938d3579d5f6449600c3c72a07c4b51', '\xe241aaff5cad9604e890b0a2fb969a6518f648442db607a30000001a6d4f25889ae062abc84706a90ae17ba97484bc33e4b29f05bbc7180d7404f8378f8aa7cf9e0b0454e7363cd0f73e9cac3687ee8df6cfb3bf1f362c00c0a71c602e6cc83cfc19d4e61b', NULL, NULL);
INSERT INTO public.callgate_rests VALUES ('pl_0663e98a487c0d6fcabf54d459', 'pl_0663e98a487c0d6fcabf54d459', 3);
INSERT INTO public.callgate_rests VALUES ('pl_0663e98a487c0d6fcabf54d459', 'ex_0663e98a48b6b0a425a133efc1', 1);
INSERT INTO public.callgate_rests VALUES ('pl_0663e98a487c0d6fcabf54d459', 'ap_0663e98a48e8eee53011115a13', -1);
INSERT INTO public.callgate_revisions VALUES ('9978a429a075e8798998e1f9e142ece9', 'ev_0663e98a45c0f77371d0bc2d85', 1798704558.6265);
INSERT INTO public.callgate_revisions VALUES ('6dc4df54fc783e451e5ea627b12da827', 'ev_0663e98a462da1043d59f05da6', 1798704558.649819);
INSERT INTO public.callgate_revisions VALUES ('65a781b48693eca7b5cd5c210727c699', 'ev_0663e98a4661372a3a9226985f', 1798704558.662661);
INSERT INTO public.callgate_revisions VALUES ('eb8bc647460c13c502b1fa12e7065a14', 'ev_0663e98a4699fc5c461807a434', 1798704558.677182);
INSERT INTO public.callgate_revisions VALUES ('255bd9eff4bab1f3a43e3810e943d4ea', 'ev_0663e98a471d8a2c4350e00534', 1798704558.711039);
INSERT INTO public.callgate_revisions VALUES ('9229f87b5a6de1435a621d424562f85a', 'ev_0663e98a474ba3eb4d7feefe6c', 1798704558.722537);
INSERT INTO public.callgate_revisions VALUES ('6440a38061e947262e49827f40eb1805', 'ev_0663e98a478cd46f4e8f79b994', 1798704558.73914);
INSERT INTO public.callgate_revisions VALUES ('cd36f3185f6c40910762c1d120d26cac', 'ev_0663e98a47c12907b2746e51c5', 1798704558.752504);
INSERT INTO public.callgate_revisions VALUES ('b287efb0cd70226f8aaea243d978b6ed', 'ev_0663e98a47f86fd8276bd61081', 1798704558.767997);
INSERT INTO public.callgate_revisions VALUES ('38d07e8f408b831f6f2bae903e315afe', 'ev_0663e98a47f86fd8276bd61081 sum 1 0', 1798704558.767997);
INSERT INTO public.callgate_revisions VALUES ('50bcf80d220ccc35ac6016980780dbc3', 'ev_0663e98a48293dbee5c473edac', 1798704558.780035);
INSERT INTO public.callgate_revisions VALUES ('a66dee64ede65535bf461b613ee39375', 'ev_0663e98a484eecb9fde45eb752', 1798704558.788984);
INSERT INTO public.callgate_revisions VALUES ('cc22d1dd6b4262bf6053d4d6910ec3d4', 'ev_0663e98a48b7d6ab654e8bd8d6', 1798704558.816897);
INSERT INTO public.callgate_revisions VALUES ('7b8a463691aa12a0bf30aafca7d1bd95', 'ev_0663e98a48ea114230e9cde4cb', 1798704558.828701);
INSERT INTO public.callgate_revisions VALUES ('e5a2d11e55fe6e63aedbb51eb9c8a4fa', 'ev_0663e98a49bd0b78d87f15a93c', 1798704558.882433);
INSERT INTO public.callgate_shares VALUES ('38d07e8f408b831f6f2bae903e315afe', 'ex_0663e98a47f776ea92897119c2', '0', 4952304558.767997);
INSERT INTO public.callgate_steps VALUES ('pl_0663e98a487c0d6fcabf54d459', 'large', 'forward', NULL, '\xe241aaff5cad9604e890b0a2fb969a6518f648442ce61a2300000019f416e98d4a6055e2d8a7f2724f1137250ea6beac56297128e72de8a30ec7f18cad4ca8d29e8a89906217768c733db2020f03430b035c8d942adb9df48b29bd2c4ca8035635830f7bde967c97231c8219fbf4033475189813185962be58e2565698dd1466bb0b01a2467872e39da9c189e76d2db2bb0c35bc7923e28ccc279ec7214ba3a9e28d48d6d07c918cdd135fb4d2b03dbbdc4d36803cfd60270ae7c1ba960521c7404d5ebd3fc933b7d8ef050d3ad4657022a5dccdb6f5a8c840b3f4a416d125253fd4a3736c0cb731c31e622873be03f324f10080f4807f71421b1246b703698ae6186690a3f5b699371c8d9373ac10cf0167fd8c3d36c11e03276bdf12cf0c00f2979ab094ead8aa930e6c2f76569006f73a0b13b6146d147fb938e6aa4dc84573241e00e7ab7c1f587c2baa8d90b48277db72c112d2a3b563fd52ff7b590143b352b1f9e4885aa38ea02a751b083e2eba7c0afbc8335804c75bb057a940633acc3ad0232e0f2f97156a315de9c9bfa5f0317b035a7a8eb0f17cf3ddb3bee388be22379bc292f1f88b75ccfd68a98798bc4c9a58bc4e1e638ffabcc7c9b07a314eb065c308586fe9eaa5bec3e3a21f41088adce60909a19b78c67f7e50ee8368d4d9b0089742524b7c5faad848d89fa8261f2ef4fa7457b0ef03953e4b669d614461371c3dbcbd8bf4feab50166dbffc3a2570cb462b02d7f6f6b714fe300345ba5c3c4e69ae3cd73b51d47793bcaf4b3b66cb01884230975c264cb19df78340010a5d0352fc6f918dcc5a55854332107d5fa16963893bc84e103dc4c74f076f2c7f28a0cc58a634023146dd808279e233b0b04c6dfae57c650ebb721cf2ec63');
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
CREATE INDEX callgate_executions_unheard ON public.callgate_executions USING btree (likeness) WHERE ((unheard = 1) AND (likeness IS NOT NULL));
CREATE INDEX callgate_executions_unheard_given ON public.callgate_executions USING btree (given, user_id) WHERE ((unheard = 1) AND (gives_default = 1));
CREATE INDEX callgate_executions_unheard_nulls ON public.callgate_executions USING btree (with_nulls) WHERE ((unheard = 1) AND (with_nulls IS NOT NULL));
CREATE INDEX callgate_executions_unheard_terms ON public.callgate_executions USING btree (terms, user_id) WHERE ((unheard = 1) AND (terms IS NOT NULL));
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
