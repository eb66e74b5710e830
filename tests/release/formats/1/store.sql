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
CREATE TABLE public.audit_events (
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
    link bigint
);
CREATE TABLE public.callgate_api_keys (
    id text NOT NULL COLLATE pg_catalog."C",
    hash text NOT NULL COLLATE pg_catalog."C",
    tenant text NOT NULL COLLATE pg_catalog."C",
    user_id text NOT NULL COLLATE pg_catalog."C",
    body text NOT NULL,
    created_at double precision NOT NULL,
    expires_at double precision,
    revoked_at double precision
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
    CONSTRAINT callgate_approvals_check CHECK (((state = 'spent'::text) = (execution_id IS NOT NULL))),
    CONSTRAINT callgate_approvals_state_check CHECK ((state = ANY (ARRAY['pending'::text, 'approved'::text, 'rejected'::text, 'spent'::text, 'expired'::text, 'withdrawn'::text, 'superseded'::text, 'void'::text])))
);
CREATE TABLE public.callgate_audit_links (
    number bigint NOT NULL,
    events integer NOT NULL,
    digest text NOT NULL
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
CREATE TABLE public.callgate_executions (
    id text NOT NULL COLLATE pg_catalog."C",
    key text NOT NULL COLLATE pg_catalog."C",
    generation integer NOT NULL,
    intent text NOT NULL COLLATE pg_catalog."C",
    terms text NOT NULL,
    resource text NOT NULL COLLATE pg_catalog."C",
    tenant text NOT NULL COLLATE pg_catalog."C",
    user_id text NOT NULL COLLATE pg_catalog."C",
    task text NOT NULL COLLATE pg_catalog."C",
    tool text NOT NULL COLLATE pg_catalog."C",
    version integer NOT NULL,
    state text NOT NULL,
    attempt integer NOT NULL,
    downstream_key text NOT NULL,
    holding smallint NOT NULL,
    in_doubt smallint NOT NULL,
    doubted smallint NOT NULL,
    freed text,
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
    CONSTRAINT callgate_plans_direction_check CHECK ((direction = ANY (ARRAY['forward'::text, 'back'::text]))),
    CONSTRAINT callgate_plans_state_check CHECK ((state = ANY (ARRAY['running'::text, 'waiting'::text, 'needs_attention'::text, 'succeeded'::text, 'failed'::text, 'compensated'::text, 'aborted'::text])))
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
INSERT INTO public.audit_events VALUES ('ev_06638470ede5b17cb74f0c8624', 1798270341735857, 'plan_waiting', 'acme', 'alice', '会话-1', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'pl_06638470eca8c37479d356b851', 0, 0, NULL, NULL, '{"purpose":"退款","plan":"both","message":"Step large is waiting for approval."}', '619b11359e0db7838c87692f0af57666', 2);
INSERT INTO public.audit_events VALUES ('ev_06638470eb6967d29ade1a03bb', 1798270341572967, 'succeeded', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'succeeded', NULL, 'undone', 'ex_06638470eb51dec88a961480fc', NULL, 1, 0, 1, 8115, '{"purpose":"退款","arguments":{"order":"undone","amount":50,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","budget":"passed","resource":"passed","approval":"passed","limits":"passed","switch":"passed"},"trace_id":"6e6a3b04ac31f409058b176ed64ac53a","idempotency_key":"6f64391b7724d357a9ecbade185d0db9","cause":"returned"}', 'cac65ea00d9caee3880e8e426e586ef6', 1);
INSERT INTO public.audit_events VALUES ('ev_06638470eb81548dc45c11827e', 1798270341579092, 'claimed', 'acme', 'alice', '会话-1', 'reverse', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_06638470eb8099b662782550d1', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"reverse undone","amount":50.0,"memo":""},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","resource":"passed","limits":"passed","switch":"passed"},"trace_id":"c41d9da13458dca872b435d5e5aed425","compensates":"ex_06638470eb51dec88a961480fc","idempotency_key":"62283a7be11afdfd0280a59b8cf0551e"}', '6d25c861b8a52af29642f801ce0f9303', 1);
INSERT INTO public.audit_events VALUES ('ev_06638470eba21b06127efd5d32', 1798270341587483, 'compensated', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'compensated', NULL, 'undone', 'ex_06638470eb51dec88a961480fc', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"undone","amount":50,"memo":"退款"},"trace_id":"6e6a3b04ac31f409058b176ed64ac53a","idempotency_key":"6f64391b7724d357a9ecbade185d0db9","compensated_by":"ex_06638470eb8099b662782550d1"}', '32d5bdb1a07dc43e63d0125ff077e64d', 1);
INSERT INTO public.audit_events VALUES ('ev_06638470eb9dcb2c8c3a7b8cf8', 1798270341586379, 'succeeded', 'acme', 'alice', '会话-1', 'reverse', 1, NULL, NULL, 'succeeded', NULL, 'reverse undone', 'ex_06638470eb8099b662782550d1', NULL, 1, 0, 1, 9536, '{"purpose":"退款","arguments":{"order":"reverse undone","amount":50.0,"memo":""},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","resource":"passed","limits":"passed","switch":"passed"},"trace_id":"c41d9da13458dca872b435d5e5aed425","compensates":"ex_06638470eb51dec88a961480fc","idempotency_key":"62283a7be11afdfd0280a59b8cf0551e","cause":"returned"}', '8e34a208a33e82fea21fdefe87bb64c9', 1);
INSERT INTO public.audit_events VALUES ('ev_06638470eca984a9d05d314ca4', 1798270341654916, 'plan_started', 'acme', 'alice', '会话-1', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'pl_06638470eca8c37479d356b851', 0, 0, NULL, NULL, '{"purpose":"退款","trace_id":"6838cfc68649554a5bdc62f27cd4d620","plan":"both","steps":{"small":"pay","large":"pay"}}', '118fe8313e59d45585f9adc6385852ee', 1);
INSERT INTO public.audit_events VALUES ('ev_06638470ea010bd60078f3c321', 1798270341480715, 'claimed', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_06638470ea000a02b7504c03d9', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"paid","amount":50,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","budget":"passed","resource":"passed","approval":"passed","limits":"passed","switch":"passed"},"trace_id":"c59ae65a1be425df6234bd1c49e16357","idempotency_key":"65c28304e1ccbe128b36b25f7e14ed35"}', '0289b18799e8908d98a701b24abab6a0', 1);
INSERT INTO public.audit_events VALUES ('ev_06638470ea348c6e95af91d273', 1798270341493900, 'succeeded', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'succeeded', NULL, 'paid', 'ex_06638470ea000a02b7504c03d9', NULL, 1, 0, 1, 35937, '{"purpose":"退款","arguments":{"order":"paid","amount":50,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","budget":"passed","resource":"passed","approval":"passed","limits":"passed","switch":"passed"},"trace_id":"c59ae65a1be425df6234bd1c49e16357","idempotency_key":"65c28304e1ccbe128b36b25f7e14ed35","cause":"returned"}', '78d585840e3a175cbbfc13f72aef6d98', 1);
INSERT INTO public.audit_events VALUES ('ev_06638470ea8292071091b18930', 1798270341513874, 'claimed', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_06638470ea81c3888e7a0bb313', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"declined","amount":50,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","budget":"passed","resource":"passed","approval":"passed","limits":"passed","switch":"passed"},"trace_id":"92f2e6028b710eee131752022756dd98","idempotency_key":"b32a2da4e543a0221f323de680843264"}', 'cc1d2f2ac45cc89974418a7146077eab', 1);
INSERT INTO public.audit_events VALUES ('ev_06638470ea96dded79033c7f5e', 1798270341519069, 'failed', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'failed', 'NO_FUNDS', NULL, 'ex_06638470ea81c3888e7a0bb313', NULL, 1, 0, 1, 11855, '{"purpose":"退款","arguments":{"order":"declined","amount":50,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","budget":"passed","resource":"passed","approval":"passed","limits":"passed","switch":"passed"},"trace_id":"92f2e6028b710eee131752022756dd98","idempotency_key":"b32a2da4e543a0221f323de680843264","cause":"declined","message":"余额不足"}', 'e9a5d17833c2ae7d342834b9c6f01d6f', 1);
INSERT INTO public.audit_events VALUES ('ev_06638470eab711d791d83c830c', 1798270341527313, 'claimed', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_06638470eab647767787c62511', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"unavailable","amount":50,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","budget":"passed","resource":"passed","approval":"passed","limits":"passed","switch":"passed"},"trace_id":"b54d95861aae71260cfa98b503477ca9","idempotency_key":"5f494130d57468b3786d7f234537d70b"}', '90beed53ca7ec3a906b8ae77c8bb0169', 1);
INSERT INTO public.audit_events VALUES ('ev_06638470eacc719bef984d6223', 1798270341532785, 'failed', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'failed', 'UNAVAILABLE', NULL, 'ex_06638470eab647767787c62511', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"unavailable","amount":50,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","budget":"passed","resource":"passed","approval":"passed","limits":"passed","switch":"passed"},"trace_id":"b54d95861aae71260cfa98b503477ca9","idempotency_key":"5f494130d57468b3786d7f234537d70b","cause":"unavailable","message":"The system is unavailable, and nothing happened."}', '6188b137e6dfd8a214ef5d7ce55b6e2f', 1);
INSERT INTO public.audit_events VALUES ('ev_06638470ead1ed89bdb3db1ac6', 1798270341534189, 'call', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'failed', 'UNAVAILABLE', NULL, 'ex_06638470eab647767787c62511', NULL, 1, 0, NULL, 13460, '{"purpose":"退款","arguments":{"order":"unavailable","amount":50,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","budget":"passed","resource":"passed","approval":"passed","limits":"passed","switch":"passed"},"trace_id":"b54d95861aae71260cfa98b503477ca9","message":"The system is unavailable, and nothing happened."}', '3a31512db05ebcdd62179de3877340d4', 1);
INSERT INTO public.audit_events VALUES ('ev_06638470eaeb6cacfd61d049e9', 1798270341540716, 'claimed', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_06638470eaeaa8856e044506f5', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"lost","amount":50,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","budget":"passed","resource":"passed","approval":"passed","limits":"passed","switch":"passed"},"trace_id":"c7d3ae28ad38ce4c3b2f4247f8821049","idempotency_key":"e5f9b29712dae20318afec46cf8999ce"}', 'c32943d4dcfb652d6a1cc242390d0bb3', 1);
INSERT INTO public.audit_events VALUES ('ev_06638470eaf17c7de6cb1fbf72', 1798270341542268, 'unknown', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'unknown', 'OUTCOME_UNKNOWN', NULL, 'ex_06638470eaeaa8856e044506f5', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"lost","amount":50,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","budget":"passed","resource":"passed","approval":"passed","limits":"passed","switch":"passed"},"trace_id":"c7d3ae28ad38ce4c3b2f4247f8821049","exception":"the tool: ConnectionResetError (at release/shop.py:58 in book)","idempotency_key":"e5f9b29712dae20318afec46cf8999ce","cause":"no answer","message":"It isn''t known whether this happened. It won''t be done a second time."}', '0a339dd5fe41884f75dea9b1cbe4d9c3', 1);
INSERT INTO public.audit_events VALUES ('ev_06638470eb0bd6e233d0303a85', 1798270341549014, 'call', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'unknown', 'OUTCOME_UNKNOWN', NULL, 'ex_06638470eaeaa8856e044506f5', NULL, 1, 0, NULL, 13957, '{"purpose":"退款","arguments":{"order":"lost","amount":50,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","budget":"passed","resource":"passed","approval":"passed","limits":"passed","switch":"passed"},"trace_id":"c7d3ae28ad38ce4c3b2f4247f8821049","exception":"lookup hook find: ConnectionError (at release/shop.py:65 in find)","message":"It isn''t known whether this happened. It won''t be done a second time."}', '5dcb4ab3ea2427a318b5ae74c7818225', 1);
INSERT INTO public.audit_events VALUES ('ev_06638470eb2ea0f64d72729026', 1798270341557920, 'claimed', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_06638470eb2dd1cffaa309b208', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"keyed","amount":50,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","budget":"passed","resource":"passed","approval":"passed","limits":"passed","switch":"passed"},"trace_id":"1918dc70e7a1f058bcf361ed3f97bbb3","idempotency_key":"449d819bf67ad1c6723ce87c01eca780"}', '7f37131b741038ac62d71e7d4dee3d8c', 1);
INSERT INTO public.audit_events VALUES ('ev_06638470eb38f01dba6a19deb5', 1798270341560560, 'succeeded', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'succeeded', NULL, 'keyed', 'ex_06638470eb2dd1cffaa309b208', NULL, 1, 0, 1, 10144, '{"purpose":"退款","arguments":{"order":"keyed","amount":50,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","budget":"passed","resource":"passed","approval":"passed","limits":"passed","switch":"passed"},"trace_id":"1918dc70e7a1f058bcf361ed3f97bbb3","idempotency_key":"449d819bf67ad1c6723ce87c01eca780","cause":"returned"}', '6c417bbbecbac7459f1b49ff18e54e09', 1);
INSERT INTO public.audit_events VALUES ('ev_06638470eb5290b87b3a339a34', 1798270341567120, 'claimed', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_06638470eb51dec88a961480fc', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"undone","amount":50,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","budget":"passed","resource":"passed","approval":"passed","limits":"passed","switch":"passed"},"trace_id":"6e6a3b04ac31f409058b176ed64ac53a","idempotency_key":"6f64391b7724d357a9ecbade185d0db9"}', '791c88ee88b2606a1f477861c1a6d58a', 1);
INSERT INTO public.audit_events VALUES ('ev_06638470ebbad2e8732bf9c4c3', 1798270341593810, 'claimed', 'acme', 'alice', '会话-1', 'transfer', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_06638470ebb9ebbf7abd67f638', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"accepted","amount":50,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","budget":"passed","resource":"passed","limits":"passed","switch":"passed"},"trace_id":"be031c3b95cde9ccb07cc0309a482259","idempotency_key":"7ce30b31fe549fe11c97ae57d0b08094"}', '7f1636465c4c35ab194062ef67060241', 1);
INSERT INTO public.audit_events VALUES ('ev_06638470ec18c7b0b92d0c7a64', 1798270341617863, 'claimed', 'acme', 'alice', '会话-1', 'gift', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_06638470ec17cc594b6acd7907', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"gift","amount":50,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","budget":"passed","resource":"passed","quota":"passed","limits":"passed","switch":"passed"},"trace_id":"436ac4c4eb707468b21a097f281d6a5c","idempotency_key":"8974628f70b1891d8e10fc180547bcf4"}', 'e808c2f3fa75030242adff7758f3bb94', 1);
INSERT INTO public.audit_events VALUES ('ev_06638470ec5f192bc374e08f7c', 1798270341635865, 'approval_requested', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'needs_approval', NULL, NULL, NULL, NULL, 1, 0, NULL, 7149, '{"purpose":"退款","arguments":{"order":"asked","amount":600,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","switch":"passed","budget":"passed","resource":"passed","approval":"needs_approval"},"trace_id":"8281f05fd8b9913756072440a6f39bf6","asked":"approve","preview":"pay(order=\"asked\", amount=600, memo=\"退款\")\nMove money.","approval_id":"ap_06638470ec5e18177336530151"}', '6724f5bfaa4675dff52b1b1e18986bc1', 1);
INSERT INTO public.audit_events VALUES ('ev_06638470ecf06e1c751c4a3f2e', 1798270341673070, 'claimed', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_06638470ecef813de224469c09', 'pl_06638470eca8c37479d356b851', 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"plan-1","amount":1,"memo":""},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","resource":"passed","approval":"passed","limits":"passed","switch":"passed"},"trace_id":"6991dc15f384044a3aa8d1e5ea51cff1","step":"small","idempotency_key":"770c49b2c28f1d72877ed8994811d7f5"}', '935b23b7606c818ae4c10189275f7c7e', 1);
INSERT INTO public.audit_events VALUES ('ev_06638470ed4b70c1805d174837', 1798270341696368, 'approval_requested', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'needs_approval', NULL, NULL, NULL, 'pl_06638470eca8c37479d356b851', 1, 0, NULL, 7804, '{"purpose":"退款","arguments":{"order":"plan-2","amount":900,"memo":""},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","switch":"passed","resource":"passed","approval":"needs_approval"},"trace_id":"380c1242ae059cce4ca44bc3349f83e3","step":"large","asked":"approve","preview":"pay(order=\"plan-2\", amount=900, memo=\"\")\nMove money.","approval_id":"ap_06638470ed4a2a454fb7dcdcd6"}', 'd65a8b9aad36b679623a6a225316a5b8', 1);
INSERT INTO public.audit_events VALUES ('ev_06638470ebd92583728f538b4b', 1798270341601573, 'accepted', 'acme', 'alice', '会话-1', 'transfer', 1, NULL, NULL, 'pending', NULL, 'accepted', 'ex_06638470ebb9ebbf7abd67f638', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"accepted","amount":50,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","budget":"passed","resource":"passed","limits":"passed","switch":"passed"},"trace_id":"be031c3b95cde9ccb07cc0309a482259","idempotency_key":"7ce30b31fe549fe11c97ae57d0b08094","cause":"accepted"}', 'ffffa2bd47cdc65ed52b68bfee0310ad', 1);
INSERT INTO public.audit_events VALUES ('ev_06638470ebfa5048701636730b', 1798270341610064, 'call', 'acme', 'alice', '会话-1', 'transfer', 1, NULL, NULL, 'pending', NULL, 'accepted', 'ex_06638470ebb9ebbf7abd67f638', NULL, 1, 0, NULL, 20292, '{"purpose":"退款","arguments":{"order":"accepted","amount":50,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","budget":"passed","resource":"passed","limits":"passed","switch":"passed"},"trace_id":"be031c3b95cde9ccb07cc0309a482259"}', 'b7c24fe2b487893c9af74f003da5a5a0', 1);
INSERT INTO public.audit_events VALUES ('ev_06638470ec343e463a0ef35642', 1798270341624894, 'succeeded', 'acme', 'alice', '会话-1', 'gift', 1, NULL, NULL, 'succeeded', NULL, 'gift', 'ex_06638470ec17cc594b6acd7907', NULL, 1, 0, 1, 13482, '{"purpose":"退款","arguments":{"order":"gift","amount":50,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","budget":"passed","resource":"passed","quota":"passed","limits":"passed","switch":"passed"},"trace_id":"436ac4c4eb707468b21a097f281d6a5c","idempotency_key":"8974628f70b1891d8e10fc180547bcf4","cause":"returned"}', 'ff4e98787b3b483a0657c19885112ba4', 1);
INSERT INTO public.audit_events VALUES ('ev_06638470ec9155139d39f3871b', 1798270341648725, 'approval_requested', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'needs_approval', NULL, NULL, NULL, NULL, 1, 0, NULL, 10954, '{"purpose":"退款","arguments":{"order":"rejected","amount":700,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","switch":"passed","budget":"passed","resource":"passed","approval":"needs_approval"},"trace_id":"b8a5f99a020b5bd340c01c720c96044b","asked":"approve","preview":"pay(order=\"rejected\", amount=700, memo=\"退款\")\nMove money.","approval_id":"ap_06638470ec9036cb05dfd265fd"}', '15d761277e3e1e04e6da810f0c0c8b9d', 1);
INSERT INTO public.audit_events VALUES ('ev_06638470ec9c2d6a445ca6b18d', 1798270341651501, 'approval_rejected', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, 0, NULL, NULL, '{"purpose":"退款","arguments":{"order":"rejected","amount":700,"memo":"退款"},"trace_id":"b8a5f99a020b5bd340c01c720c96044b","note":"太多了","by":"王经理","approver":"王经理","was":"pending","approval_id":"ap_06638470ec9036cb05dfd265fd"}', '55d5e570052630b9dc89c4c0763a5d8e', 1);
INSERT INTO public.audit_events VALUES ('ev_06638470ed0e45c123560bbf6e', 1798270341680709, 'succeeded', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'succeeded', NULL, 'plan-1', 'ex_06638470ecef813de224469c09', 'pl_06638470eca8c37479d356b851', 1, 0, 1, 14402, '{"purpose":"退款","arguments":{"order":"plan-1","amount":1,"memo":""},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","resource":"passed","approval":"passed","limits":"passed","switch":"passed"},"trace_id":"6991dc15f384044a3aa8d1e5ea51cff1","step":"small","idempotency_key":"770c49b2c28f1d72877ed8994811d7f5","cause":"returned"}', 'ab8336f7496dc0dcd96f57df38f18f8f', 1);
INSERT INTO public.audit_events VALUES ('ev_06638470ee1ce4fc53e9450d6b', 1798270341749988, 'disabled', 'acme', '王经理', NULL, 'retired', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, 0, NULL, NULL, '{"by":"王经理","note":"It is retired.","scope":{"tenant":null,"writes_only":false}}', '822be37ca5eac8efa0da80efc08197cb', 2);
INSERT INTO public.audit_events VALUES ('ev_06638470ee242cc3626d3b8603', 1798270341751852, 'key_created', 'acme', 'alice', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, 0, NULL, NULL, '{"key_id":"key_06638470ee23e524eb125b7e4f","permissions":["pay"],"roles":[]}', '33242749448d69cd3931b1b73b3450de', 2);
INSERT INTO public.audit_events VALUES ('ev_06638470ee658c0d6ed5956e4f', 1798270341768588, 'claimed', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_06638470ee6463ceb5e648e385', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"running","amount":50,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","budget":"passed","resource":"passed","approval":"passed","limits":"passed","switch":"passed"},"trace_id":"3b8525672b3c4e12998d16add77914ff","idempotency_key":"78f95f869aa2d057f993319c0b2dfa21"}', '5b677ff10c2e08cedece7b805f7e32f7', 2);
INSERT INTO public.callgate_api_keys VALUES ('key_06638470ee23e524eb125b7e4f', 'd5b0b56291d43fbf90e720e448771fbd', 'acme', 'alice', '{"permissions":["pay"],"roles":[],"name":null,"attributes":{}}', 1798270341.756556, NULL, NULL);
INSERT INTO public.callgate_approvals VALUES ('ap_06638470ec5e18177336530151', 0, '929faae9e3810aa390205acc406336df', 'f2397f51ed4f0ffb3a81b5b780452068', 'e60827d3ec28fbe49d4242ddefcb982c', '264d51c6f65c917f2ca3414e12acbf45', 'acme', 'alice', '会话-1', 'pay', 1, 'pending', 0, 'approve', 3153600000, 1798270341.636905, 4951870341.636905, 1798270341.636905, NULL, NULL, NULL, NULL, NULL, '\xb93bc3cfccdc030efd6780d071c4a3a386b4deab50b4ebe1bbf348e4ad34753b73bd2e4f16800bc0748be90f4bf149dbbdecd8c4a642763823f479272ef21382e5d80f6deb0ad1c36105cb8fbc9804a62124705d3935c10d92837d7a53be78d84c6c8858edacf1f54a4a73bb773c64de13e31c8768ef7ab7c4bc1e9520107274a30875f09c4bd1300c04d5d681796f749385bfbbb561ce2c157bccfc8a5525394d146145a74eec8ce6588c44b76bfa76b989a1a05b9d53a918c7a1d18dfe69d95d323d5617dbcf18814455b93fbb24573df637dff353284abf894493d789440060ffe1e9a0e5eeb36d23d0be09f391d6071d92472866acfc2e5f98697d00e03b41d812de013434714e2971169c278a96f424cefce8fa8f358233f1f2e33a', NULL);
INSERT INTO public.callgate_approvals VALUES ('ap_06638470ec9036cb05dfd265fd', 1, '929faae9e3810aa390205acc406336df', '2359334b8c279c456827cfdefd299a49', '77b95452bd2d0a1674e7c91d1d6656bd', '7a044ca7b3ab12b889d731c215bef363', 'acme', 'alice', '会话-1', 'pay', 1, 'rejected', 0, 'approve', 3153600000, 1798270341.649858, 4951870341.6522255, 1798270341.652225, '王经理', 1798270341.652225, NULL, NULL, NULL, '\x551e14fd5c489a08706d4ebf055775ba264e6d90bcd40ad95b09759e11c890dc390d66ff2d59450f560328b7880caa6cd75ae71a41dee40c79841f6f8e36774ce42db15a8851e4c0d2bc592d9111f3f7e2d6bd58bb5b6bbe401e4d17092f43aa62d68598c9337bef4dd3b22fad9daa42578ff9b52987570d7e390174b9d0e9d87a036aa691255cd006943d76ec5285e67db1308b76a2d558b14de6e1f756bea17fc8fba63beed590e792e050eae8056cc030dcab435adcd252528f1091d874578b2565c0a1e796763bdafcd90560dbd2b32951f7724046c9c9d294606d4783f19b059cf79a36f7239f7309b46dd34eb8d20dfe15feb64513beaa653b692691071e2f256448f49544a0d0e23bc55fa879b9bed4177264d8a9ddf859a67aefa7a423ece9e091d4f0', '\xbfba9bb3795a0d600db08cb103cb617d5944dbf3b551226c22b8d6ab16c111e33541097738c62529bfd84d');
INSERT INTO public.callgate_approvals VALUES ('ap_06638470ed4a2a454fb7dcdcd6', 0, '929faae9e3810aa390205acc406336df', '3912082e574f11fdd36a8d047a286f2a', '13cd986d13caf3857e18c63bfc13f664', '3b1c44ff0823bc2b76bad2f138e0696e', 'acme', 'alice', '会话-1', 'pay', 1, 'pending', 0, 'approve', 3153600000, 1798270341.697609, 4951870341.697609, 1798270341.697609, NULL, NULL, NULL, 'pl_06638470eca8c37479d356b851', 'large', '\xdd77030ad905791cf6a3277bc00dc62bd065689f5ae60a9cc61da742110adcc6b0fa44929e799649a5e6b68ac4f71ad11b7d0034918bd9dd33e72de5fd7a3f8864bab1a611b041f692cb2504ceb0b91ddf6437cdf5fb61a74330459c04d20141ef23a34db5f57b48789e177f2e5aec4b5bf61e1010d758f593e5e6fd3ba27cc6567c1699a444c734d37767d82159b4397a7ecd2dc2cc2b58a17b78b830820296924dd4c75f3712bd2e0d404d00ec268a44ba7e4d7d4986a2d9aa95d0cab781eb07113fc1a4dba4e6a26606f4896c7adf6c3744d38bcbc89cecd758ce283467bea74ba95a99a02020a3a78d8ed7fed0c4183433b003bc2d6feab7c827e94a0062600470119040261d34c009cedd89d85e5545e6007456a4c2a2110058632fa656c57bd8232993b301963962369a8bde3d', NULL);
INSERT INTO public.callgate_audit_links VALUES (1, 29, 'd1fa046f522325bd71f053b01c03bf97');
INSERT INTO public.callgate_audit_links VALUES (2, 4, '9f6b2fd154799d544cfc7792e765738e');
INSERT INTO public.callgate_controls VALUES ('["retired",null,null,false,true]', 'switch', '{"tool":"retired","system":null,"tenant":null,"writes_only":false,"admin":true,"by":"王经理","reason":"It is retired.","at":1798270341.7499046}');
INSERT INTO public.callgate_executions VALUES ('ex_06638470ea000a02b7504c03d9', 'b62cccf1281de8c102b3f67aab003c19', 0, 'b62cccf1281de8c102b3f67aab003c19', '0b41b77bb2fe60f5025c06556923c50d', '64c6bc319a394ce604d8e7a37d3794cd', 'acme', 'alice', '会话-1', 'pay', 1, 'SUCCEEDED', 1, '65c28304e1ccbe128b36b25f7e14ed35', 0, 0, 0, NULL, 0, 1798270341.485388, 1798270341.485388, 1798270341.485388, 1798270342.485388, 1798270351.585388, 1798270341.495141, 1798270341.495141, 1798270341.485388, NULL, 'paid', NULL, NULL, NULL, NULL, NULL, '64e15506673a8170e618e201d2fc5f09', '\xb95d5bfc8821d8fb96b37e472332fe52f300a7ef344d36f1ce96bca167fce4e3912b24b291054c719a4ec26fc97f03e243640f2c36e7ae8fba5f890bb42564e229b37cec318ea51eb6f04c941e67e14d2286824f52082bff1dfced9f8f9e7c3ea0e2e3b91d9b32e336880b8125abf3396b8facb0d2c5157b91d123ed6e143c60278064bfcc5132154ef7af6f9b2f5121ed11ba613ccbf299ae48f126d3ab13ebfac4547ccb5ddd510ceae43e06eb694d1222d49ccb2b069d75406c0560f87c44902cbf8f6702f3126884c9e2376398148b476f888cea21f26cba961c8f2ed606b1f5', '\x600c8bdd1d79a961c4675a1bb5b80b821ba6fa394a7e6e35898fb42b74caa3778b15ffd80458592104464e04c7d061a4bb66228d077bc216d60c504d9f470547333140ebe4d92a73052b7b9aba327e8d8bd0b8881925a6421e72e4502bc9b207001cff7e21d4ab730535fbf7baf846c5c9512036810e651cfd92593713d8ebb7e0642ba747336776aed53c08cd13c640ba8972cd782c7614cf87a2f087a7af12cba2fedc32389b66f291718999412a0c1621114d03231517a1fbbd1ab3680356d0f25fc4828815323720d7a7914c910e08a020fa5104b8a5056e66ca6f8022da1dac3fcef5cdb4f14d375614688e5194414ab19f91610846fb69c16ac99f68764b5426be61d41ecc79a2638d8827cf192697e63d677491a71cf6604cdea2');
INSERT INTO public.callgate_executions VALUES ('ex_06638470ea81c3888e7a0bb313', '7a8b0d420e6e1667edf1ff19fbf509b0', 0, '7a8b0d420e6e1667edf1ff19fbf509b0', '1815c07c6eb2de22947ad9f535b6834e', 'd25cfae22807396faec4172dbcd7ef96', 'acme', 'alice', '会话-1', 'pay', 1, 'FAILED_FINAL', 1, 'b32a2da4e543a0221f323de680843264', 0, 0, 0, NULL, 0, 1798270341.51514, 1798270341.51514, 1798270341.51514, 1798270342.51514, 1798270351.61514, 1798270341.519989, 1798270341.519989, 1798270341.51514, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '\x28aa95fe0459af8e6c838a2be06e04a2272f96347b189ab07b4234f2203cc2499c7a4f0fbeacf46e7105497c6fa437062755bc6c688913e8d4b24f9df3dabdb79099c2740c11ab0079d3b71369c34574e19566102e3a12d6464ca88ec870e12f824405deb82e66a0371817d82927fd4a9b648e809e5ed20bdab8ea710962f07d38fa32d6fdf50e3b12c537a315f6d38319629474b3ee025d7c0ceaa543e5cbf0405e3ce18e8134a9d7fc58315d92d07f447a381fceda6e0686ee2bbfd9c51b3a180d4a4de60eca232014a830c729b5824b8ec2870b5a89c57213993dccad32e09216548c7fd3bf61008b', '\xcd53fe57c78a9f8bddb87a93991a384a8eb2fd4a9d9c3b7320e457e8671ba42d46ce95521b3bf921c3fa326a4a42bc24f9c728d66ce5922f2c5d4632ddeac70b0dde77a6b99427ec189c472ed879340bdcc88ff8721772c38f3fbdbe946e127f5ed178f380c72bb95dc0b115e6dcec793476751ced3d0d51d023520f2211e117940ebd97f6e7334436f569477c6cf3a8ed780f22751a5995d18445b0acb8874dc4d51dc4c2157ef9d0b430a3eb350611336e0f');
INSERT INTO public.callgate_executions VALUES ('ex_06638470eab647767787c62511', '80d391e19585d07215f4ac2a2e67b1b6', 0, '80d391e19585d07215f4ac2a2e67b1b6', 'df0b2a98655a5e0e6d42c09930aabfdc', 'bdac4dc07415d97583b909113edcca25', 'acme', 'alice', '会话-1', 'pay', 1, 'FAILED_RETRYABLE', 1, '5f494130d57468b3786d7f234537d70b', 0, 0, 0, NULL, 0, 1798270341.528028, 1798270341.528028, 1798270341.528028, 1798270342.528028, 1798270351.628028, 1798270341.533583, 1798270341.533583, 1798270341.528028, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '\x95386a34f30b46aa14c27881f2c7e615588a7cb915f117c24f69c582ebb45a7998c53c251d6476eb84a1d4658d86e07b9a1df16150a39aac0a1a05286b7a990fedbccf0a720c71c01752bcb421899098341b339d2fd29b137f57be3706c57aec1832ebb9aec32302762f3b6c814946da95701ffa96d7267ddefb26afcd191a49c4b8d10eb42d13074d27876816c87489250cfae718770a30f6eafccca926cf087377dbdadd78c024db353bc15a5bc3497595659fb18f2b5c0b88854ee7b81d340c4fea0e188c35bde99fce095e950fb2bd0fb1df5a0377f69ee86bbaf64a941438b45317b479f535befd77e72f586c50', '\xf65e6016324b29ec1b031101135c69c9254b350815b40f08cf174df64fe930497986a3ca8e72c1c4730a3c2ad1ce19d91a0c7416565b847a1a0dc6604638a2edd356f0621a71108a11ed6be3c9aa1970291160d2571478da515b6f82e9f91a803a7e94ba2de99718eb525bbbd302447f9cbe38329d1df20348a22487d7c2c7a54d7b86cccee575621f29d39e6994eb170663cc211a16e4a7051496c6ab820561c634d09862171ef0f3ad80dc28ac5f6cab0ceb1b53439930da2375f3fe7294c342ef50df094ba8d95b4949a82ebb5593416b6235c05b60b539929c1b2407bb44d098a71b57fbbb');
INSERT INTO public.callgate_executions VALUES ('ex_06638470eb2dd1cffaa309b208', 'd46bb460f82ba1af9ba6554a7016dd4a', 0, '83058e288696c79c9235d378e1b56ca0', '3aa64e47318ad8c5db1b6df3d39284f3', 'c1a6e458eb9a7de3203a67838713551d', 'acme', 'alice', '会话-1', 'pay', 1, 'SUCCEEDED', 1, '449d819bf67ad1c6723ce87c01eca780', 0, 0, 0, NULL, 0, 1798270341.558912, 1798270341.558912, 1798270341.558912, 1798270342.558912, 1798270351.658912, 1798270341.56123, 1798270341.56123, 1798270341.558912, NULL, 'keyed', NULL, NULL, NULL, NULL, NULL, 'fb3bb13aa093edbd7aaf64fb9bf6a9e7', '\x88d679ae635361e77d814207d7c3e190a7576a5d5e66630e3a0df99a3fe833ec9662ac2c651fb53c9e477da5a3f9f21b1c22b22cddb5d7b6ed240f75dcafcd8a5e5fdb9cade4820a3daf8b8049a2e826e7f37b0c3b9d901005cbf81b3071012292bf2b5dfd2ff3de36e33149ecf3d875bfe227c23dc628e04d477fd29202f975f8320eac4ef2cfab5080fab437d1e7cc2e75157789c65d1c9e37a31924238a15a8bedde42ef722f04b327d5502ebdb63e5b9c04cc874217a396e200c28a62d6af9bf8f428cde012103af8ae5025b0948df540981de6071b9672b38371f29da7a5dd43f02', '\x302ce0855f68b7cb756129b8ea86466b9ee28c07a92c5232b3add751d01682e7b482a01a2ef2d2114c9b2f677ac76948ae649c5363c5816f6078e80b99bba7e0afa005fe188000bc55cd057b7a7f814879917d1714ab3131e6496e894a271ba73a5c385d57e3d228a5a065232cdb67d069a5cee7ed1de2436a8820a505ec8b6253bd3fa0e51a2a3a2f628c2cd257cdc91b9726aca4578ed22fa66e5d4af7ef1b43352e2fecb4dba7c30e301460e1bfb579cbaa81ff018bb7a78a574344a2ac935afd2b7afe73aa3015b55b4d17f7b9d5e72c19d048b72b1b0f4fc813bfa9016c9d2b98b2d5264883f22765999868803df2215f294363033092bb834815f6f2756f5cd8d8ef58f70c894a2c6014c0f62b09783d4e25417431fac4062dcf53da6b42');
INSERT INTO public.callgate_executions VALUES ('ex_06638470eb8099b662782550d1', '5a0c4bde8f07ab918a7e2320d55ae6ee', 0, '500c6699e4e5eece94433748cd967874', 'bf7af39e05a6490bf2a59b2ce5cd77c4', 'b4608eb9cb92508f56bcab534a26b36e', 'acme', 'alice', '会话-1', 'reverse', 1, 'SUCCEEDED', 1, '62283a7be11afdfd0280a59b8cf0551e', 0, 0, 0, NULL, 0, 1798270341.584825, 1798270341.584825, 1798270341.584825, 1798270342.584825, 1798270351.684825, 1798270341.588803, 1798270341.588803, 1798270341.584825, NULL, 'reverse undone', NULL, NULL, NULL, 'ex_06638470eb51dec88a961480fc', NULL, NULL, '\xea50aec77a9f7ce7ffc109ce3d1a81b78defcabc6824d7e4445bfa256841a8ac4fedf17ef012d495bd0e54ab390fd8e871af9e62d9a75b293490e9e64496b16a79492992fe54f7297e377ae1de97fac44283c8fb7b339210c7db81969bfd229c2ab6b48dd77b3c955e9e0fb3d8d517df1ca8b87aae4a5eda15fbfab8782e1521e6e91ac25bd70fb0f9ca2a428505108afdaa92e15bea5b4e76411d49d47e89efad57810186926e5b492ca426ed9ecc9c3836d1f994b0fe5636248694da0187680fc4b2ae6fd589381992f3ccd2dce50ebd6506b0980ac80b4cd4bd66409c17c1f44aba2041c8873ce5877356a7a604672409c3d4bb69eaaa8c47ef7a711039b6e311583d34365902484001f401da7f9322ba9f38cbed', '\xdb6f16fc0e31c5184be069bc5571271bd60075dfab37301e65fd841640c5ac46d771e73e49d95382afc042ca0b846923b0de99e26fe8e2a29c3fba0976d6854c28d60f6aecbc75bbb2b7b34c7aa505effd5f7480a86e6b23e49c198eb1a63e407e5ba378817aa9d2b69204dae439d79ac6ef404cfc26b8b5fc037a67e410d52c06263dd5398bd387e6a804ba888acea2620b36a96759f68173579daddd27274cc4e49bc5b8530f0d38f87028d173f15b357930eced62a9a14374ba120b5df58a0c632d31245d8954d149faf992955223e5f60bd35e76bc6244ec36c0dfe4e5317d0bdd2c0ba72cf69150c69852c445ac7e630b');
INSERT INTO public.callgate_executions VALUES ('ex_06638470ee6463ceb5e648e385', '515decaeb1f44275bc3bdfa883b7fcde', 0, '515decaeb1f44275bc3bdfa883b7fcde', '3e3eb1fb1d5bbb28b84e55de9142deee', '1027633722120ebd7a9998ac2359b2e0', 'acme', 'alice', '会话-1', 'pay', 1, 'PENDING', 1, '78f95f869aa2d057f993319c0b2dfa21', 1, 0, 0, NULL, 0, 1798270341.769444, 1798270341.769444, 1798270341.769444, 1798270342.769444, 1798270351.869444, NULL, 1798270341.769444, 1798270341.769444, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '\x15f81561bde6eb155afc35800b9f67623e251cf44e818f0dfaeec4aeb6a38679eb162178f3999d250cfc3de606cf27ad995565a0aaf984baedb69c4cbac3c5402bdcbdc74c814aeafccadfd54759dea2e0403fedcb1d4558d0d113b0097e00e6b062f3e8f0858fdcaa47fb38939025737013af0e7e6d9fae0f2641c5810a3c835d998195ad72097dfa1f41eaaed03c4e9ef6c553c23bd6a5d8cf4b16e6853fa76c2363c7275d2cf9df0ed5534d7beb6adaa78fd7be9f1927d897d01945af1861dd897d88568bdeec82589be3a5a581f1e1e8fa795b83f675e2bc5d4c4ec097b9ce372ecbd8be15e8', NULL);
INSERT INTO public.callgate_executions VALUES ('ex_06638470eaeaa8856e044506f5', '651f296862fee7751c177ee7576f9578', 0, '651f296862fee7751c177ee7576f9578', '16fa416dc4a2e5a78b03593c7bfe6fbd', '771523139b1ac4ef68b9d84373ede044', 'acme', 'alice', '会话-1', 'pay', 1, 'UNKNOWN', 1, 'e5f9b29712dae20318afec46cf8999ce', 1, 0, 1, NULL, 0, 1798270341.541422, 1798270341.541422, 1798270341.541422, 1798270342.541422, 1798270351.6414218, 1798270341.544606, 1798270341.544606, 1798270342.1276832, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '\xa5223c714c0b69b2e481f2cf3ff96b535f10d1eb18fc6de7021322937a37da4521954af75f77ab92dad6ef6bc62d77935bd29d330cd80a93e49d58014d0f08f05f75c44ebc163e38b5b5ab86de8fa1ed28e52c8514df3c4f48f8b821993a36c0178989e119ca9515fb7512f19b880cba847ed92e32e7c99e8e423bae6cc89eabb86c056a617bb3c1530550811d2845e75e382159189d5e3eb0d4ac36594950876b93a238273e95d1d03141229e31e66b4c7b76509aec5b8530a1ede24213c1f8700e794d9528f44ae90dc060783bcf29ddab27c0146470277498aa714c911f8b45be', '\xa122bb5665827cdf470d3a2dd0781eedf70966b50a14e878ab18c2fbb8a3fe316c46284c4cd537419737ca66816b2409a514d518d4ddc1713904cdd357550dd7dd05026e66e41f066a3b483daa50b0c1c6c0fb7c0ec4fb79ad25f535a5c991e62a064c3f689d27886b044a775354ac991eda7632ba863ae06dddaa2f5770db9fb0817cef462c7188fff2a9ddcb2c09e70244aa483a7c56b1757d0999069ce0bdfc4336a5e785bcb31c2fce143591a4a65ba011c2f3326bf90093386d9e6d1d4af0ede551ab7e4497960b422053ed12e80aaaefac9bc00f3928f50fefabd19429e20fd9b7cbf1c41fcec413f93b75d1b62fe116738609669ca108c27779d8cc2dded24ba8e5064136670fe0379388869949330551f33af6cdfded9b60a475a709c6808b367944d81d5162255c04981c8eb5fd6a2a26f4f196c0c4decca91abbdf9d8fa12123b3f3caa09f7bd97319a1e5f5c9350df151a4');
INSERT INTO public.callgate_executions VALUES ('ex_06638470eb51dec88a961480fc', '60355daa787a01d8c965dc507e71ac3c', 0, '60355daa787a01d8c965dc507e71ac3c', '0e1ca015fef82c95fd0a13adcdc87586', 'fd7d86c2c1ab5b17801193a8357100cb', 'acme', 'alice', '会话-1', 'pay', 1, 'COMPENSATED', 1, '6f64391b7724d357a9ecbade185d0db9', 0, 0, 0, NULL, 0, 1798270341.567629, 1798270341.567629, 1798270341.567629, 1798270342.567629, 1798270351.667629, 1798270341.574253, 1798270341.588803, 1798270341.567629, NULL, 'undone', NULL, NULL, NULL, NULL, 'ex_06638470eb8099b662782550d1', '500c6699e4e5eece94433748cd967874', '\xc4f5119672a83287528a36325626f213c170d748a2a044bf0bc528497bf85a1975ce2741c583c55a54cf154e15dcf9971792c39720784fd17aac644d3d0bd8c9b6044f70141c58455d0a4100c34099bba15ba49b0d854c6920b4647b20a069a0b0bbd462e0eea55e0d98618d8bb3e070ccf9b49a1f7cfc37be84110483835d05a6563150c3ec99ca7b35a2d94f6560509aecf8f0c923cc0084ddce88ed529e77d13ee17f5c733f58430f9d0f928cc767f39a80677901220900e9ae22699a70f9f678c46fbcb698adf1d8f43a17cc9e60ca9f69e5f2a1bfe8172eb1bc9a730b72df8db06474a6', '\x81028e9cebbfd8f45d98c5d9ef74a7b6de18769ae1d56b384d8c74080d6007e67c713c3260df13ca8f9e95e77258912bd3cf23b22b527d3072359b8017c60590b5a3870d5ed1ed1427f8fc5bde4d12d028956a99447d983a3082b68f53c1e1966cc6cf361a531afe236fd38857347bf4b1f4657ab7e3bb29ac080c7b92f86205bb90e2418ec9945a67fcc48f198efbf7e11a5a5bf4d87a9ec559294ed3366ce4d50756c6d46c91c5e4f1e52cd9a2726586236193acb2104e1cb0c48b988589bb7e8110a2571b17c7c467cdbc312efb0403b7a3546c09d975fa3e14f6088ee2035405ef3458cbaa31cf9c3d3c58bb343e42a25c29a2ca9e3338b2ba8439f2570aad7ed9417bfbb2bc887de60789b80ac0bba57b0bb2d96bb8fa60ed3ba98befe1de35cb08');
INSERT INTO public.callgate_executions VALUES ('ex_06638470ec17cc594b6acd7907', '159913742d0e54f7bab5008f298738d9', 0, '159913742d0e54f7bab5008f298738d9', '061b7923e360d92f49a3147202dfba0c', '6d4c063d2e2c50757e06c5ce50515f0b', 'acme', 'alice', '会话-1', 'gift', 1, 'SUCCEEDED', 1, '8974628f70b1891d8e10fc180547bcf4', 0, 0, 0, NULL, 0, 1798270341.61931, 1798270341.61931, 1798270341.61931, 1798270342.61931, 1798270351.7193098, 1798270341.627965, 1798270341.627965, 1798270341.61931, NULL, 'gift', NULL, NULL, NULL, NULL, NULL, NULL, '\x51d0765adb2553bea9f44751d0d65dd2e1e4249aa2d1f01c8b002e3e97434f2eb37cfcba02468a05a0c424827f84007a4439a7f65b5a4e06cdfef8f84c8c7790db24816cccd0078f76c934510cba2edf9b1c33c22337cc94409e2e4707493f63ced1342c4b0b8b2fa611fbe99fb763fcc62e2389e438e0570477163a11e6d1616877fc0016b7e07fbba211615dfda0f232dad924de5442638006fd458b85efc7b7f64b5204d42b6216311dc00d64b3b43d85329867547320f140ef850d817aca8a5aef58e8ba9eec53761624de4eae6fc9dc5d2d230b239685d4ee6c9c5dc689ec58', '\xba9e8f6d152863c040bb52f479a5977104c7383fcccf456a6ebfac6309d0fa472b94c7ee1e05988067f09d09d5ec08a44bf98499a8ea1cc06f8bc637a5095aa82a553c3ee94689707db5f24c4768e5824e26b7d530f205a0598146c64b911ed407acfa2f5c1674c10abd498b20aa950eaa3053b902ca5cdd7b7013831398d4b822647dabc8eee08b1155700d66a113673fedac5ecf30b206f4385dc82e998604d6717ac09852895adfaa28fd7ae0db72f0cafc58f32ae09ea6767b59aee497da54952c1a6d32f77d8306a756b098815447bd20b60c9c283f9112d81209');
INSERT INTO public.callgate_executions VALUES ('ex_06638470ecef813de224469c09', 'a629a793f61e25036855d2c1faaf9c27', 0, 'a629a793f61e25036855d2c1faaf9c27', 'ae0c6869f7d01d4590b6f9c1bd0cc2fc', 'bb23c7473423f3f3568f4f0fe74e4360', 'acme', 'alice', '会话-1', 'pay', 1, 'SUCCEEDED', 1, '770c49b2c28f1d72877ed8994811d7f5', 0, 0, 0, NULL, 0, 1798270341.676395, 1798270341.676395, 1798270341.676395, 1798270342.676395, 1798270351.7763948, 1798270341.681842, 1798270341.681842, 1798270341.676395, NULL, 'plan-1', NULL, 'pl_06638470eca8c37479d356b851', 'small', NULL, NULL, '4d6ab28f9168f1a6d82836850f0ad45f', '\xd7643a9fdf76de5cc618d73ffb48b3c041a4eeda2d6ee715c1507a2c790029fa8ca3969ff6a2f28115d51e763d471d03c178fcd351c2dffe2dc02dab64f8146e69e03fa37c4b31f45f559b54ed3dec4e430cc12568570ec7b2efe4a43d7636e9f37f4158afb21eb2bdbf523c8549f1db8d5faa9a367df0f24c07b6ba0e621986047ad45523aec2cf592ac9324ad560bf9ac2642e6c2ad382ce3af3c12dd3b77b321d2f2286788e738765b0dbfa79cec12bd37344ac8e9894b8ccbff2c75e830ed23c94229164795f56bc1feb75726e0e3902f9b8adf9d44d05a15e45a2832e7d667ecdceaab2fa8d383322e497f9021edb08da8cf397d3e8', '\x818a53457843a2ce311d9f875a45506b6fe4f5f8ea07d3018e6589c20fbdb35e280bc558c19a9b3d73aa3f7843dc3052b3d0dc7bf87e68cf77ec8da432ed0d1acf0260079e0073ea161e5c4e23ae63df4b42abb03ea585400bd7681228fd1f4180d35e7537c274337c64a0315b7fde0b915962b83340e7fa4ddd90aab31819cf6e905746a533a020657889a66f6264b88c960d896fb8c62c21c9987d129b7ef402cbd9ad702ea11cf838f693f380ade8a65511f8f6374dfd973b9fada684223683ff06b5d774e0feeef1f33f21bf9e6a715d7b956d1fddd9401aff504774bc40a1224863af585ddec9a5a1d077f4232a679abac4e4159051b0e521554ae3a133c36b52d1417741ebddc1f9ed5219931ad970f6f6a3106af4a9d6fc58cba4cfaea9a6');
INSERT INTO public.callgate_executions VALUES ('ex_06638470ebb9ebbf7abd67f638', '054bcbd52d410e1d3737fdd89ca479a4', 0, '054bcbd52d410e1d3737fdd89ca479a4', 'a0eb9cbf3fe61ff7ff70f6b246058e60', '646ec51ee77830f7e318b2e1e9f77f22', 'acme', 'alice', '会话-1', 'transfer', 1, 'ACCEPTED', 1, '7ce30b31fe549fe11c97ae57d0b08094', 1, 0, 0, NULL, 0, 1798270341.594472, 1798270341.594472, 1798270341.594472, 1798270342.594472, 1798270351.6944718, 1798270341.602772, 1798270341.602772, 1798270341.8850973, NULL, 'accepted', NULL, NULL, NULL, NULL, NULL, NULL, '\x06d3b10d1b68aab8fcf4b5dbb22c06d9c5a32db1aaffe36a8d5491e673c3390315c656f7d5ecc0f1aba30154911e9e8fa00f836b1b63d9520fbe96449a41ec0962aa45a2e9f7d8e45966f444b138076784809276eed708d61cf64c8092d4aa4b6fba74c29c120cc90e3cdca2d05800f7de7e022c1113fc410b06e9d5c07c11e3a2bc4f631198940157e341ff91db0f48108e30e4c27c2572d4565fa57c887020616f7d9654992e9d441db65c5aaeafecb0a9c16668b32a8cd6c162802335ffb8312e8dd329780140cf3aa327b852fe9eb5dedb9cd2273eac7cf4256455df061380dfc52b5742cd112318', '\x5d54d0b2ee0b2fe22acdf708e2542dbb805ccc781b251e96385de7243f55163f51c24d9944087c64e13d99b3d2d8506e4bd7ec747025b46aeacdf0e67520290510a20875d13c5ce98fc50cf5dcc1dbd25f796972fe58b6258b498d0a44f0d89ab717337f56be060f110a61ff01161061ff14eb03f2ad830f359c488b8f8a4997ea756ae57e112fadc300fe3744b9a0ad52936c6bff65382a9693d7b55a4710b41f1e1309939a4c6b37af3482bc458eb0d04552a54a42dd7e2ab3129386cb265d0d3b64e2ea7aa403b84dc9fba642fbfdf358b78e2eb834985796138c26bcb3bf48036eab85');
INSERT INTO public.callgate_meta VALUES ('tallied', '0');
INSERT INTO public.callgate_meta VALUES ('data_key', 'fa599ffa5f3815fe9e7760c700828ea1f307804925eb41856881dc9915437529ef9987c3c0ec1beed59c80434fa5d4673f938fe9b48c7b52a2e58160b1e8d578');
INSERT INTO public.callgate_meta VALUES ('anchor', '0::4e31259cb24e92fd034595a2c312ab00');
INSERT INTO public.callgate_meta VALUES ('head', '2:9f6b2fd154799d544cfc7792e765738e:2a5b02ef66826d5e98b68bedf6af8a68');
INSERT INTO public.callgate_migrations VALUES (1);
INSERT INTO public.callgate_plans VALUES ('pl_06638470eca8c37479d356b851', '95be639b12fe7ee0f6d0e3709054c366', 0, 3, 'both', 'e971990603c9ac01dcc7d91bc3477848', 'acme', 'alice', '会话-1', 'waiting', 'forward', NULL, 0, 1798270341.66058, 1798270341.736529, '\x293c9421b30b4553b2f057f1b8d8a3c0419d2ad6df7a217242b654b3aa2d52c2d2dd2d4f3da56c4888269f4fa943504d2ea1c37b9f39c308e22991f75f77cc859d0a72b8788cb7151c6816c6ff9b1edf72ee4fd7068b831beb22a0692bc82e77c6aec63eff2ba3deed5e09695c8de4d267d580cc36335285eebd62840112017660ff0edc3f51ecd08366497ba082d154045f14aa46956ce41252896da84e3642a92ea997f3f2e2bc544cebe219afd6e54ccf52c24fad2790966daed9d0b46aa425b07869b98492f9720b53a001316b1a85581f4964485861ec8c533405791ebe45180ffa68b626543c009d999d1d3a41bba1b155e4c9b19862d5785de69b762486bdb39ebbff5592f60ef2241034ff22ed98238a1d06bcf15d92dc5178633bba2146c2c5a415b094aca10ed9ec1948a3a57171773e44a9c6', '\x2b5d50697d26a1bcae45cf1b9240b9aecf0d85af035e818f4915b35dc5133f21a44e88b84cde4301ed2565f5c535dcb8881ef7749900be70fd8d23b406bfa34a5b91c2c549');
INSERT INTO public.callgate_revisions VALUES ('64c6bc319a394ce604d8e7a37d3794cd', 'ev_06638470ea010bd60078f3c321', 1798270341.485388);
INSERT INTO public.callgate_revisions VALUES ('d25cfae22807396faec4172dbcd7ef96', 'ev_06638470ea8292071091b18930', 1798270341.51514);
INSERT INTO public.callgate_revisions VALUES ('bdac4dc07415d97583b909113edcca25', 'ev_06638470eab711d791d83c830c', 1798270341.528028);
INSERT INTO public.callgate_revisions VALUES ('771523139b1ac4ef68b9d84373ede044', 'ev_06638470eaeb6cacfd61d049e9', 1798270341.541422);
INSERT INTO public.callgate_revisions VALUES ('c1a6e458eb9a7de3203a67838713551d', 'ev_06638470eb2ea0f64d72729026', 1798270341.558912);
INSERT INTO public.callgate_revisions VALUES ('fd7d86c2c1ab5b17801193a8357100cb', 'ev_06638470eb5290b87b3a339a34', 1798270341.567629);
INSERT INTO public.callgate_revisions VALUES ('b4608eb9cb92508f56bcab534a26b36e', 'ev_06638470eb81548dc45c11827e', 1798270341.584825);
INSERT INTO public.callgate_revisions VALUES ('646ec51ee77830f7e318b2e1e9f77f22', 'ev_06638470ebbad2e8732bf9c4c3', 1798270341.594472);
INSERT INTO public.callgate_revisions VALUES ('6d4c063d2e2c50757e06c5ce50515f0b', 'ev_06638470ec18c7b0b92d0c7a64', 1798270341.61931);
INSERT INTO public.callgate_revisions VALUES ('4e190cc150bba6d2950e3699ef64ae2e', 'ev_06638470ec18c7b0b92d0c7a64', 1798270341.61931);
INSERT INTO public.callgate_revisions VALUES ('264d51c6f65c917f2ca3414e12acbf45', 'ev_06638470ec5f192bc374e08f7c', 1798270341.636905);
INSERT INTO public.callgate_revisions VALUES ('7a044ca7b3ab12b889d731c215bef363', 'ev_06638470ec9155139d39f3871b', 1798270341.649858);
INSERT INTO public.callgate_revisions VALUES ('bb23c7473423f3f3568f4f0fe74e4360', 'ev_06638470ecf06e1c751c4a3f2e', 1798270341.676395);
INSERT INTO public.callgate_revisions VALUES ('3b1c44ff0823bc2b76bad2f138e0696e', 'ev_06638470ed4b70c1805d174837', 1798270341.697609);
INSERT INTO public.callgate_revisions VALUES ('1027633722120ebd7a9998ac2359b2e0', 'ev_06638470ee658c0d6ed5956e4f', 1798270341.769444);
INSERT INTO public.callgate_shares VALUES ('4e190cc150bba6d2950e3699ef64ae2e', 'ex_06638470ec17cc594b6acd7907', '0', 4951870341.61931);
INSERT INTO public.callgate_steps VALUES ('pl_06638470eca8c37479d356b851', 'large', 'forward', NULL, '\x3431147986458ac23b51b6be40530ef4c40453e3b6a7ca9976235464c6dbc72bd72ba79a0e3544f256b13cc6f672a76a6388dd57a7dd80939919fe27618167a89f9cb601d203a8ca0e3dbab656763bec004da93904d3940c472b3612b74d0a8623183db9fa396a5b8b1773b6aae7041d4cf8431acb333304fbb0ebf1b3129ac031d23ba0dae3062763b6c4b7ccf59f7f785e9ff857ba3c41557dcb4a47480c4a217b47e629aea5b73c86ceff7232fa0ea9470b653fde29b1421f3d0a63bf0a30ef47579f32865286fc9ea5775cddcb4b78babc4c823b9c00c434374d09a1846c56d00d11418f10362a329b1f5e2993a05c8d1552e5ecef2d6f5982a89d1ba1ef71dc2fd99ce593f9ad7ecac280a222dc4c1c7a1128308f9d5b1fc06afd53262c5002e8376bbe86f8d0bac9152a004bee36c3ae093f19ae727571bfa6a8136e5bd8a6a7f4cd46f776fb0bab026c7a6237f4afaa9962be77e9ee604416b1a9c0ef5484a68aab706120f9bc293af28b5c080082b6359ef49739bbc9a11da9813ebc3f3221eba7b7d983f498c8d09d4665310078b48bece6cd51e591cc94400b084a13d317d266db1a69f02e1e90a1d23b2de74d8182634b1e828c12e56c57335f9e7548a9ae720b84bf23711ccb59f9b1b730a71509ed48d873e219fb1f9725ca866366da6ed7f3e310d3946778e7f4ed256d893ad8c63fabba03a40d5b85364302c2fec96e32a96e57ba8974e24290130a2ff4b806b782a540b90e6105c1ea54aab4a9379399d0a4a677f90f6254d931fb42a45dc75f8d7481b101666c898964efa6e1bf413856001cd442af');
ALTER TABLE ONLY public.audit_events
    ADD CONSTRAINT audit_events_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.callgate_api_keys
    ADD CONSTRAINT callgate_api_keys_hash_key UNIQUE (hash);
ALTER TABLE ONLY public.callgate_api_keys
    ADD CONSTRAINT callgate_api_keys_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.callgate_approvals
    ADD CONSTRAINT callgate_approvals_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.callgate_audit_links
    ADD CONSTRAINT callgate_audit_links_pkey PRIMARY KEY (number);
ALTER TABLE ONLY public.callgate_callers
    ADD CONSTRAINT callgate_callers_pkey PRIMARY KEY (tenant, tool, version, kind, name);
ALTER TABLE ONLY public.callgate_controls
    ADD CONSTRAINT callgate_controls_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.callgate_executions
    ADD CONSTRAINT callgate_executions_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.callgate_meta
    ADD CONSTRAINT callgate_meta_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.callgate_plans
    ADD CONSTRAINT callgate_plans_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.callgate_revisions
    ADD CONSTRAINT callgate_revisions_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.callgate_shares
    ADD CONSTRAINT callgate_shares_pkey PRIMARY KEY (bucket, holder);
ALTER TABLE ONLY public.callgate_steps
    ADD CONSTRAINT callgate_steps_pkey PRIMARY KEY (plan_id, step_id, direction);
ALTER TABLE ONLY public.callgate_tallies
    ADD CONSTRAINT callgate_tallies_pkey PRIMARY KEY (span, at, tenant, tool, version, measure, label);
CREATE INDEX audit_events_business ON public.audit_events USING btree (business_id, id) WHERE ((link IS NOT NULL) AND (business_id IS NOT NULL));
CREATE INDEX audit_events_code ON public.audit_events USING btree (code, id) WHERE ((link IS NOT NULL) AND (code IS NOT NULL));
CREATE INDEX audit_events_execution ON public.audit_events USING btree (execution_id, id) WHERE ((link IS NOT NULL) AND (execution_id IS NOT NULL));
CREATE INDEX audit_events_kind ON public.audit_events USING btree (kind, id) WHERE (link IS NOT NULL);
CREATE INDEX audit_events_link ON public.audit_events USING btree (link) WHERE (link IS NOT NULL);
CREATE INDEX audit_events_status ON public.audit_events USING btree (status, id) WHERE ((link IS NOT NULL) AND (status IS NOT NULL));
CREATE INDEX audit_events_task ON public.audit_events USING btree (task, id) WHERE (link IS NOT NULL);
CREATE INDEX audit_events_tenant ON public.audit_events USING btree (tenant, id) WHERE (link IS NOT NULL);
CREATE INDEX audit_events_tool ON public.audit_events USING btree (tool, id) WHERE (link IS NOT NULL);
CREATE INDEX audit_events_user ON public.audit_events USING btree (user_id, id) WHERE (link IS NOT NULL);
CREATE INDEX audit_events_waiting ON public.audit_events USING btree (id) WHERE (link IS NULL);
CREATE INDEX callgate_approvals_scope ON public.callgate_approvals USING btree (scope);
CREATE INDEX callgate_approvals_state ON public.callgate_approvals USING btree (state, expires_at);
CREATE INDEX callgate_approvals_task ON public.callgate_approvals USING btree (task, id);
CREATE INDEX callgate_executions_attention ON public.callgate_executions USING btree (id) WHERE (attention IS NOT NULL);
CREATE INDEX callgate_executions_business ON public.callgate_executions USING btree (business_id) WHERE (business_id IS NOT NULL);
CREATE INDEX callgate_executions_holding ON public.callgate_executions USING btree (resource) WHERE (holding = 1);
CREATE INDEX callgate_executions_intent ON public.callgate_executions USING btree (intent, started_at);
CREATE UNIQUE INDEX callgate_executions_key ON public.callgate_executions USING btree (key, generation);
CREATE INDEX callgate_executions_plan ON public.callgate_executions USING btree (plan_id, step_id) WHERE (plan_id IS NOT NULL);
CREATE INDEX callgate_executions_task ON public.callgate_executions USING btree (task, id);
CREATE INDEX callgate_executions_undo ON public.callgate_executions USING btree (undo_intent, started_at) WHERE (undo_intent IS NOT NULL);
CREATE INDEX callgate_executions_unknown ON public.callgate_executions USING btree (id) WHERE (state = 'UNKNOWN'::text);
CREATE UNIQUE INDEX callgate_plans_key ON public.callgate_plans USING btree (key, generation);
CREATE INDEX callgate_plans_state ON public.callgate_plans USING btree (state, id);
CREATE INDEX callgate_plans_task ON public.callgate_plans USING btree (task, id);
CREATE INDEX callgate_shares_window ON public.callgate_shares USING btree (bucket, expires_at);
CREATE INDEX callgate_steps_execution ON public.callgate_steps USING btree (execution_id) WHERE (execution_id IS NOT NULL);
