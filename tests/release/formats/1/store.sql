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
INSERT INTO public.audit_events VALUES ('ev_066386d8c1f83409dcee9f968e', 1798280673622068, 'compensated', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'compensated', NULL, 'undone', 'ex_066386d8c1da3ad62621fd6ff5', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"undone","amount":50,"memo":"退款"},"trace_id":"ebc5c4888c64cd66ac3d7961b8f5822b","idempotency_key":"3606e06d86b7ad4b794230236d60448b","compensated_by":"ex_066386d8c1ee81ad0d694fb52e"}', '537d48c0c6924f4c61a15163a96af8c8', 1);
INSERT INTO public.audit_events VALUES ('ev_066386d8c152a3a44fa7ca3b5b', 1798280673579683, 'claimed', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_066386d8c151dcd99d91ee41e5', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"paid","amount":50,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","budget":"passed","resource":"passed","approval":"passed","limits":"passed","switch":"passed"},"trace_id":"ebf73a3889deda06236154b1ad5414e4","idempotency_key":"0de0c8493e923ee741cd9029345ae8d2"}', '2efc9cd9b29e8c86da2c201e4d67c74d', 1);
INSERT INTO public.audit_events VALUES ('ev_066386d8c16585e71bfb8f55f0', 1798280673584517, 'succeeded', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'succeeded', NULL, 'paid', 'ex_066386d8c151dcd99d91ee41e5', NULL, 1, 0, 1, 13860, '{"purpose":"退款","arguments":{"order":"paid","amount":50,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","budget":"passed","resource":"passed","approval":"passed","limits":"passed","switch":"passed"},"trace_id":"ebf73a3889deda06236154b1ad5414e4","idempotency_key":"0de0c8493e923ee741cd9029345ae8d2","cause":"returned"}', 'a5da1be82a16264d6a632fbc527d8a49', 1);
INSERT INTO public.audit_events VALUES ('ev_066386d8c17a0da46102eed78a', 1798280673589773, 'claimed', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_066386d8c1795bdb3ce9323a4c', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"declined","amount":50,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","budget":"passed","resource":"passed","approval":"passed","limits":"passed","switch":"passed"},"trace_id":"6b900c843374d8fcebdcd2dcd1648781","idempotency_key":"0d1ccef025a2ccc357d68ec876d10a9d"}', 'cc220ab8b41a3a53b6111dad68c96131', 1);
INSERT INTO public.audit_events VALUES ('ev_066386d8c17e7466b8023e982f', 1798280673590900, 'failed', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'failed', 'NO_FUNDS', NULL, 'ex_066386d8c1795bdb3ce9323a4c', NULL, 1, 0, 1, 3980, '{"purpose":"退款","arguments":{"order":"declined","amount":50,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","budget":"passed","resource":"passed","approval":"passed","limits":"passed","switch":"passed"},"trace_id":"6b900c843374d8fcebdcd2dcd1648781","idempotency_key":"0d1ccef025a2ccc357d68ec876d10a9d","cause":"declined","message":"余额不足"}', '12ce85b94e29200b3ea3c13a4251ffdc', 1);
INSERT INTO public.audit_events VALUES ('ev_066386d8c18ef9a009883ec13c', 1798280673595129, 'claimed', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_066386d8c18e3564dab2e3aa62', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"unavailable","amount":50,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","budget":"passed","resource":"passed","approval":"passed","limits":"passed","switch":"passed"},"trace_id":"45113d4eaf9c3f629017ff13597421ec","idempotency_key":"002cf5006acf28779c31ca10fbdfac4a"}', 'a533b63b131116a723a46f2b7fec61e2', 1);
INSERT INTO public.audit_events VALUES ('ev_066386d8c194073a94548848a7', 1798280673596423, 'failed', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'failed', 'UNAVAILABLE', NULL, 'ex_066386d8c18e3564dab2e3aa62', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"unavailable","amount":50,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","budget":"passed","resource":"passed","approval":"passed","limits":"passed","switch":"passed"},"trace_id":"45113d4eaf9c3f629017ff13597421ec","idempotency_key":"002cf5006acf28779c31ca10fbdfac4a","cause":"unavailable","message":"The system is unavailable, and nothing happened."}', '9e53597a19126dda6a6a0eeff4231043', 1);
INSERT INTO public.audit_events VALUES ('ev_066386d8c1990ba031e22aac97', 1798280673597707, 'call', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'failed', 'UNAVAILABLE', NULL, 'ex_066386d8c18e3564dab2e3aa62', NULL, 1, 0, NULL, 5424, '{"purpose":"退款","arguments":{"order":"unavailable","amount":50,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","budget":"passed","resource":"passed","approval":"passed","limits":"passed","switch":"passed"},"trace_id":"45113d4eaf9c3f629017ff13597421ec","message":"The system is unavailable, and nothing happened."}', 'c0ac9e628d6c129b7ce7a43ba823a9b2', 1);
INSERT INTO public.audit_events VALUES ('ev_066386d8c1a76779965b1b2acb', 1798280673601383, 'claimed', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_066386d8c1a6b8af3358e9d7a3', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"lost","amount":50,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","budget":"passed","resource":"passed","approval":"passed","limits":"passed","switch":"passed"},"trace_id":"cf70e69be80f8393e1c085c383e23296","idempotency_key":"548077457c889e5c88d9b934e752048e"}', '4b9d2a8b53f2745e63d6b0c559f64c81', 1);
INSERT INTO public.audit_events VALUES ('ev_066386d8c1ad0bfa0846aed41d', 1798280673602827, 'unknown', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'unknown', 'OUTCOME_UNKNOWN', NULL, 'ex_066386d8c1a6b8af3358e9d7a3', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"lost","amount":50,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","budget":"passed","resource":"passed","approval":"passed","limits":"passed","switch":"passed"},"trace_id":"cf70e69be80f8393e1c085c383e23296","exception":"the tool: ConnectionResetError (at release/shop.py:58 in book)","idempotency_key":"548077457c889e5c88d9b934e752048e","cause":"no answer","message":"It isn''t known whether this happened. It won''t be done a second time."}', '71368b17552f7d7af7600ab417489f8d', 1);
INSERT INTO public.audit_events VALUES ('ev_066386d8c1b768daf7fd48ef24', 1798280673605480, 'call', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'unknown', 'OUTCOME_UNKNOWN', NULL, 'ex_066386d8c1a6b8af3358e9d7a3', NULL, 1, 0, NULL, 7064, '{"purpose":"退款","arguments":{"order":"lost","amount":50,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","budget":"passed","resource":"passed","approval":"passed","limits":"passed","switch":"passed"},"trace_id":"cf70e69be80f8393e1c085c383e23296","exception":"lookup hook find: ConnectionError (at release/shop.py:65 in find)","message":"It isn''t known whether this happened. It won''t be done a second time."}', 'effd6b7a410ecf833fa3744def106774', 1);
INSERT INTO public.audit_events VALUES ('ev_066386d8c1c522202d2ccb093b', 1798280673608994, 'claimed', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_066386d8c1c47314ba776fd180', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"keyed","amount":50,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","budget":"passed","resource":"passed","approval":"passed","limits":"passed","switch":"passed"},"trace_id":"25befb5b2a13db39b93dca71b7687ead","idempotency_key":"c17e9897932a78c4e4e0ee72b9656f16"}', '29cf3a288b60bb32a24c21cfaa649b29', 1);
INSERT INTO public.audit_events VALUES ('ev_066386d8c1cc32c498135658d2', 1798280673610802, 'succeeded', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'succeeded', NULL, 'keyed', 'ex_066386d8c1c47314ba776fd180', NULL, 1, 0, 1, 4496, '{"purpose":"退款","arguments":{"order":"keyed","amount":50,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","budget":"passed","resource":"passed","approval":"passed","limits":"passed","switch":"passed"},"trace_id":"25befb5b2a13db39b93dca71b7687ead","idempotency_key":"c17e9897932a78c4e4e0ee72b9656f16","cause":"returned"}', '8f5403abac305a8a7e714927fa485797', 1);
INSERT INTO public.audit_events VALUES ('ev_066386d8c1dae726e0104fe736', 1798280673614567, 'claimed', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_066386d8c1da3ad62621fd6ff5', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"undone","amount":50,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","budget":"passed","resource":"passed","approval":"passed","limits":"passed","switch":"passed"},"trace_id":"ebc5c4888c64cd66ac3d7961b8f5822b","idempotency_key":"3606e06d86b7ad4b794230236d60448b"}', '312815c1bc1fb97db8b81a57c4d68cec', 1);
INSERT INTO public.audit_events VALUES ('ev_066386d8c1e1cabefcd860acfe', 1798280673616330, 'succeeded', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'succeeded', NULL, 'undone', 'ex_066386d8c1da3ad62621fd6ff5', NULL, 1, 0, 1, 4164, '{"purpose":"退款","arguments":{"order":"undone","amount":50,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","budget":"passed","resource":"passed","approval":"passed","limits":"passed","switch":"passed"},"trace_id":"ebc5c4888c64cd66ac3d7961b8f5822b","idempotency_key":"3606e06d86b7ad4b794230236d60448b","cause":"returned"}', 'fc4b1b08f4d4e9ca09ed39bb64a6b1e0', 1);
INSERT INTO public.audit_events VALUES ('ev_066386d8c1ef0c707426b0f007', 1798280673619724, 'claimed', 'acme', 'alice', '会话-1', 'reverse', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_066386d8c1ee81ad0d694fb52e', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"reverse undone","amount":50.0,"memo":""},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","resource":"passed","limits":"passed","switch":"passed"},"trace_id":"12e53cccef74732076e9c26423ec2938","compensates":"ex_066386d8c1da3ad62621fd6ff5","idempotency_key":"bf12b41978a4808bec6902b762ffd11a"}', '5ff881a28f49feae5e88c4814248c0d1', 1);
INSERT INTO public.audit_events VALUES ('ev_066386d8c1f52ef6e4784129ef', 1798280673621294, 'succeeded', 'acme', 'alice', '会话-1', 'reverse', 1, NULL, NULL, 'succeeded', NULL, 'reverse undone', 'ex_066386d8c1ee81ad0d694fb52e', NULL, 1, 0, 1, 2945, '{"purpose":"退款","arguments":{"order":"reverse undone","amount":50.0,"memo":""},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","resource":"passed","limits":"passed","switch":"passed"},"trace_id":"12e53cccef74732076e9c26423ec2938","compensates":"ex_066386d8c1da3ad62621fd6ff5","idempotency_key":"bf12b41978a4808bec6902b762ffd11a","cause":"returned"}', '05a1db16947cf4792258b8cf8adb9a20', 1);
INSERT INTO public.audit_events VALUES ('ev_066386d8c20454c7e6e11dd9b8', 1798280673625172, 'claimed', 'acme', 'alice', '会话-1', 'transfer', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_066386d8c2039d8c1f347d46ff', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"accepted","amount":50,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","budget":"passed","resource":"passed","limits":"passed","switch":"passed"},"trace_id":"161012559302c259c9af346230121d1b","idempotency_key":"3b2e1cd69a3a892deabb68d8185b2ed8"}', '316b8f124c083bf87b12589f638eac3b', 1);
INSERT INTO public.audit_events VALUES ('ev_066386d8c20ae0cd48980f23c9', 1798280673626848, 'accepted', 'acme', 'alice', '会话-1', 'transfer', 1, NULL, NULL, 'pending', NULL, 'accepted', 'ex_066386d8c2039d8c1f347d46ff', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"accepted","amount":50,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","budget":"passed","resource":"passed","limits":"passed","switch":"passed"},"trace_id":"161012559302c259c9af346230121d1b","idempotency_key":"3b2e1cd69a3a892deabb68d8185b2ed8","cause":"accepted"}', 'a97337b3a02ce32cd0279a4a623caf16', 1);
INSERT INTO public.audit_events VALUES ('ev_066386d8c214d8ed9a0dfe86c5', 1798280673629400, 'call', 'acme', 'alice', '会话-1', 'transfer', 1, NULL, NULL, 'pending', NULL, 'accepted', 'ex_066386d8c2039d8c1f347d46ff', NULL, 1, 0, NULL, 5046, '{"purpose":"退款","arguments":{"order":"accepted","amount":50,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","budget":"passed","resource":"passed","limits":"passed","switch":"passed"},"trace_id":"161012559302c259c9af346230121d1b"}', 'a95c30ea8b6881d78970c3220d51ce76', 1);
INSERT INTO public.audit_events VALUES ('ev_066386d8c224970dd2cd31aa24', 1798280673633431, 'claimed', 'acme', 'alice', '会话-1', 'gift', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_066386d8c223ce5b895b52a141', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"gift","amount":50,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","budget":"passed","resource":"passed","quota":"passed","limits":"passed","switch":"passed"},"trace_id":"8fa7a60318f5f0ab0c6aa8f7d46698e1","idempotency_key":"376f02a600379a367f24b76f17c720c4"}', '84f95e9a734358d6ef00f2a20664b2f6', 1);
INSERT INTO public.audit_events VALUES ('ev_066386d8c233b75e621f5df4e8', 1798280673637303, 'succeeded', 'acme', 'alice', '会话-1', 'gift', 1, NULL, NULL, 'succeeded', NULL, 'gift', 'ex_066386d8c223ce5b895b52a141', NULL, 1, 0, 1, 7220, '{"purpose":"退款","arguments":{"order":"gift","amount":50,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","budget":"passed","resource":"passed","quota":"passed","limits":"passed","switch":"passed"},"trace_id":"8fa7a60318f5f0ab0c6aa8f7d46698e1","idempotency_key":"376f02a600379a367f24b76f17c720c4","cause":"returned"}', 'f0af6c043b0ec1125fc322c8f3189eb1', 1);
INSERT INTO public.audit_events VALUES ('ev_066386d8c23e7a5182c432ba79', 1798280673640058, 'approval_requested', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'needs_approval', NULL, NULL, NULL, NULL, 1, 0, NULL, 1591, '{"purpose":"退款","arguments":{"order":"asked","amount":600,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","switch":"passed","budget":"passed","resource":"passed","approval":"needs_approval"},"trace_id":"0240bb64be673997eafc7e28c2ea5b99","asked":"approve","preview":"pay(order=\"asked\", amount=600, memo=\"退款\")\nMove money.","approval_id":"ap_066386d8c23dad394bf55b2d2c"}', 'e41c6c66649fb22c5269382e6377c7e8', 1);
INSERT INTO public.audit_events VALUES ('ev_066386d8c24bdceb97e4653faa', 1798280673643484, 'approval_requested', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'needs_approval', NULL, NULL, NULL, NULL, 1, 0, NULL, 1529, '{"purpose":"退款","arguments":{"order":"rejected","amount":700,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","switch":"passed","budget":"passed","resource":"passed","approval":"needs_approval"},"trace_id":"cd9bef88e42badc833a1d959b12d5678","asked":"approve","preview":"pay(order=\"rejected\", amount=700, memo=\"退款\")\nMove money.","approval_id":"ap_066386d8c24b08cfa11b5bce91"}', '28c70771540ad7a37ba02ae923d0865d', 1);
INSERT INTO public.audit_events VALUES ('ev_066386d8c25275ba725d7fcdca', 1798280673645173, 'approval_rejected', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, 0, NULL, NULL, '{"purpose":"退款","arguments":{"order":"rejected","amount":700,"memo":"退款"},"trace_id":"cd9bef88e42badc833a1d959b12d5678","note":"太多了","by":"王经理","approver":"王经理","was":"pending","approval_id":"ap_066386d8c24b08cfa11b5bce91"}', '1f0b68244c179296edc239cdca4060fe', 1);
INSERT INTO public.audit_events VALUES ('ev_066386d8c25ed5eb3acdf4cee8', 1798280673648341, 'plan_started', 'acme', 'alice', '会话-1', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'pl_066386d8c25dafc78b900bf203', 0, 0, NULL, NULL, '{"purpose":"退款","trace_id":"1f303d05bca3ae49beab2fa36e93cb9b","plan":"both","steps":{"small":"pay","large":"pay"}}', '1d840d770b05988c4f42b4c3d7def55f', 1);
INSERT INTO public.audit_events VALUES ('ev_066386d8c282c2a6db4462e2aa', 1798280673657538, 'claimed', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_066386d8c28201f51523fca335', 'pl_066386d8c25dafc78b900bf203', 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"plan-1","amount":1,"memo":""},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","resource":"passed","approval":"passed","limits":"passed","switch":"passed"},"trace_id":"a1e87756154aaaab674c4f0fa6cf8ac3","step":"small","idempotency_key":"8dcb5bb9048a5172cf8e583c80ff9e3a"}', '5202adcb5590dfa94b4eb1984d449320', 1);
INSERT INTO public.audit_events VALUES ('ev_066386d8c28facff89e622bdad', 1798280673660844, 'succeeded', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'succeeded', NULL, 'plan-1', 'ex_066386d8c28201f51523fca335', 'pl_066386d8c25dafc78b900bf203', 1, 0, 1, 6652, '{"purpose":"退款","arguments":{"order":"plan-1","amount":1,"memo":""},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","resource":"passed","approval":"passed","limits":"passed","switch":"passed"},"trace_id":"a1e87756154aaaab674c4f0fa6cf8ac3","step":"small","idempotency_key":"8dcb5bb9048a5172cf8e583c80ff9e3a","cause":"returned"}', '76482cdca295852c0210cc6d115f9fcb', 1);
INSERT INTO public.audit_events VALUES ('ev_066386d8c2a2eb3e0fbb68b0eb', 1798280673665771, 'approval_requested', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'needs_approval', NULL, NULL, NULL, 'pl_066386d8c25dafc78b900bf203', 1, 0, NULL, 2809, '{"purpose":"退款","arguments":{"order":"plan-2","amount":900,"memo":""},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","switch":"passed","resource":"passed","approval":"needs_approval"},"trace_id":"1129957a490078724814d07c31963dce","step":"large","asked":"approve","preview":"pay(order=\"plan-2\", amount=900, memo=\"\")\nMove money.","approval_id":"ap_066386d8c2a206c08eb1bc1281"}', '6987eb5411472606cee2c9c0831ed81e', 1);
INSERT INTO public.audit_events VALUES ('ev_066386d8c2c87bd04e142b5ae1', 1798280673675387, 'plan_waiting', 'acme', 'alice', '会话-1', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'pl_066386d8c25dafc78b900bf203', 0, 0, NULL, NULL, '{"purpose":"退款","plan":"both","message":"Step large is waiting for approval."}', 'b8cbb799c51c631fc8a06d337fecde66', 1);
INSERT INTO public.audit_events VALUES ('ev_066386d8c2df01a9e8bb8053e4', 1798280673681153, 'disabled', 'acme', '王经理', NULL, 'retired', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, 0, NULL, NULL, '{"by":"王经理","note":"It is retired.","scope":{"tenant":null,"writes_only":false}}', 'ee263b1c2f9410c3f0038fa6d28211ad', 1);
INSERT INTO public.audit_events VALUES ('ev_066386d8c2e49844e1265d5109', 1798280673682584, 'key_created', 'acme', 'alice', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, 0, NULL, NULL, '{"key_id":"key_066386d8c2e44a701656ed0591","permissions":["pay"],"roles":[]}', '451af9cf57bd6e33feacc971c16ab614', 1);
INSERT INTO public.audit_events VALUES ('ev_066386d8c2f2ac8b38a61f31be', 1798280673686188, 'claimed', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_066386d8c2f1e7a3f653a51c82', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"running","amount":50,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","budget":"passed","resource":"passed","approval":"passed","limits":"passed","switch":"passed"},"trace_id":"4d9f3f4126eae819a7f5aa69f851e53c","idempotency_key":"88f8dd6dff504e1e1c092b378f195484"}', '85358196891cdc7ef4e43f5f1209af6e', 1);
INSERT INTO public.callgate_api_keys VALUES ('key_066386d8c2e44a701656ed0591', '149c61a6a684305e466ec0640dad3d6d', 'acme', 'alice', '{"permissions":["pay"],"roles":[],"name":null,"attributes":{}}', 1798280673.683292, NULL, NULL);
INSERT INTO public.callgate_approvals VALUES ('ap_066386d8c23dad394bf55b2d2c', 0, '57ffc9942612051ab8c9f05f98ccd0f0', 'a7807c84991a9fd565c4c1b6c43150ad', '99af2cd18b00f9c400eb423179cf6d1b', '2c895afb13e2fb7e626f6587ecc6d9a3', 'acme', 'alice', '会话-1', 'pay', 1, 'pending', 0, 'approve', 3153600000, 1798280673.641068, 4951880673.6410675, 1798280673.641068, NULL, NULL, NULL, NULL, NULL, '\x30230ac5b730fb3f59943fb0a929379a18f4c6beb6c257a400000012d2ad5a7ef5fe30fe0390d57f2e88f657409380d91e0b8ae81f69679cce27a0befc2971d1e35879889499120dd55cb9ac6f20d0332e769834dd2568135a34f5a8cb4bab3098fda6f94222d2e9012801d124a695afec0b22a3db10ac448e61e8ee3de371d4111cc9bb560dcbf85bd19adf1ce7d6780cae41a02670d4cc9939889e66437418a418b9b579f2452a37ee5eb8b8672e1d3162799bc95fee648f6da417b54e2cb67496b180d8bdef7acf0e2eec86afbd0a1389a4e507f0fcfac33f87bb1cfb063a0b3c8efb4d67922cd8caf172ff8b92e51c5d4d24457e6e732e8f61b98adc85bd444a3f139ec7b26ebe0b451492192cad4947e4ac973274804321d162b64c30c11f5d5cdde476820964c9', NULL);
INSERT INTO public.callgate_approvals VALUES ('ap_066386d8c24b08cfa11b5bce91', 1, '57ffc9942612051ab8c9f05f98ccd0f0', '54bfdcbe13f17d96c84d5a7ad8e95329', 'f98586a96ed0d3318df83761f4eebfaf', '654ccc2b79b366ee3df8a54b8e7bd387', 'acme', 'alice', '会话-1', 'pay', 1, 'rejected', 0, 'approve', 3153600000, 1798280673.643925, 4951880673.645861, 1798280673.645861, '王经理', 1798280673.645861, NULL, NULL, NULL, '\x30230ac5b730fb3f59943fb0a929379a18f4c6beb6f6884000000013a0987785d9d05e257aceb0d679ea256504fbbdbac08aa24ebd7b91a56d0d7d0719a954e1cb99ef945bf12e87c4eaf9df1938f5f72d94e0a8ce6502667795858282098c5fb8571c6f4d70428f42595d58966611048e03f8854bf198709485ca23f08414c35a71d0f0f1ed66652f7de2aaf789bb77b9983adb39b37e4c231fafddb4801559a0fc290f4f436578febe82810f289a5a6d754df69ee46c5241f219f1b794c03345754f8784b95839bcd8e4b3d27f77503bb394ad3923228d70163339e918e6594bc5f85806ae28a7622202a33b62f30d3f492b8a9fba56330284ad026d56b14b2712ea61eff7a347c7baf082dcc480bed39f9030819b5fd3f2569c58bf00d82e30a2d8449a8be264afcb380b99c65781097419', '\x30230ac5b730fb3f59943fb0a929379a18f4c6beb70e0e180000001410f21e46fac411050007675f6b004908f454e49f386fd3943f4ada');
INSERT INTO public.callgate_approvals VALUES ('ap_066386d8c2a206c08eb1bc1281', 0, '57ffc9942612051ab8c9f05f98ccd0f0', '9420769b4789d1b1478a1067f845ac1a', '20b0f1af8054690e9c921f25ac1b4386', 'b98b8c950d38aa4bc9a66a84207c165a', 'acme', 'alice', '会话-1', 'pay', 1, 'pending', 0, 'approve', 3153600000, 1798280673.666234, 4951880673.666234, 1798280673.666234, NULL, NULL, NULL, 'pl_066386d8c25dafc78b900bf203', 'large', '\x30230ac5b730fb3f59943fb0a929379a18f4c6beb84a64f100000018e204a0b2e9386cb9f5290593a22b18d1e251b877c948781c2f83ccc0b9e68ba32d974e3266ec9ccc3b62207138c74ce3195e6e48f89e5f4a28497350d027776598ae6695ab0863bd09cffb01f085bb17709395c3ac920fd2d10a40910cc81333042fb88238af9073870e8570ae72ba0d35511594111ad532c12125010fbed1e0490c841b8fc0f0969e8c016bd414cf335d7e2819cd697acd73faf4d9142fb6da8102cbd51bfe9c1fbc33157fa74293d85f3f56c25d837f7a56256d67345e24d86b21827f0b3e94fc96b6541ddead55759e25b62d6476fe014a860f7a5d72245caeb2ca242e9be1f6fe9e1a93b6d1b6340dd2f0e3e1aaedb281c2af1d5a6de91a4b3558c93e282c19344c8aaba9a7676491eff85e32488d5d3f0f0b2e542a6688', NULL);
INSERT INTO public.callgate_audit_links VALUES (1, 33, '9302dbed78e2402f8b336066a95055f1');
INSERT INTO public.callgate_controls VALUES ('["retired",null,null,false,true]', 'switch', '{"tool":"retired","system":null,"tenant":null,"writes_only":false,"admin":true,"by":"王经理","reason":"It is retired.","at":1798280673.6810071}');
INSERT INTO public.callgate_executions VALUES ('ex_066386d8c151dcd99d91ee41e5', '3341b1fa3771378c73a9d67f775639e0', 0, '3341b1fa3771378c73a9d67f775639e0', '62b242829f0271400b17fcb76843fa70', 'b88bb83250eae5f184dfd4c114c80138', 'acme', 'alice', '会话-1', 'pay', 1, 'SUCCEEDED', 1, '0de0c8493e923ee741cd9029345ae8d2', 0, 0, 0, NULL, 0, 1798280673.581058, 1798280673.581058, 1798280673.581058, 1798280674.581058, 1798280683.681058, 1798280673.585853, 1798280673.585853, 1798280673.581058, NULL, 'paid', NULL, NULL, NULL, NULL, NULL, 'ed62d7db9e07460eaa97b229cc2ea190', '\x30230ac5b730fb3f59943fb0a929379a18f4c6beb328e9c100000000e2c54a8e167e4a2a133c90c870caa67fec185e5c6b4b9b203337a40c8a1bcd7e40d00656417fdde1b0face72eba88af27c5fa2b02c19a93b4ca6b07120e3cde4e08ae6f035c8b71656febea9af4499142f84dd7c210764a2bb4059b7b48965bba300aafac8a71340d921bd3def88f4cb6b2ddb7cd6978c41b3307699f86cd9ec10ca420dfb2ade450b3845456689c8ed5cedf4e1aa37b9cf763db9abe5602844e10f5c3f7f1ef4aa5e268810d5a37f44531392a5211c64beb345b046bf551c85e36ec72f9e0430b8b19e30ec2df4a5d3afe5', '\x30230ac5b730fb3f59943fb0a929379a18f4c6beb36f8b9000000001f1506758d60fc08b4cd85a097c2f2440ec092a5fc2b6e5d7f61ad66ab29c45c1765e3ba297b76d0ca037825d9d5c43cbd355e220e9b271866c4bc4e75c39ecf9aa05fb82a8f25244f7d2ee04373e9235db94f2faf48f997958d12a72811f16e8060d045f336a1367c6a98c72ef38d2a6c3adca2687dacab8744936d3b8432d0b654cbab2073a2cbfb1c9682cff8d06f6249b897cd584576ad070e1261fe1908e2bdeb37dd09bf58660db55a5e7521d4dc184db03e709b19c824f277ac834febc1eb9b720');
INSERT INTO public.callgate_executions VALUES ('ex_066386d8c1795bdb3ce9323a4c', '67027c12dab3ebc25c687b73cab94365', 0, '67027c12dab3ebc25c687b73cab94365', '0e5f27bd361c785b6bfa98a3ed807181', '769efd6967a5edfbbc585b2b9afd335b', 'acme', 'alice', '会话-1', 'pay', 1, 'FAILED_FINAL', 1, '0d1ccef025a2ccc357d68ec876d10a9d', 0, 0, 0, NULL, 0, 1798280673.590237, 1798280673.590237, 1798280673.590237, 1798280674.590237, 1798280683.6902368, 1798280673.59166, 1798280673.59166, 1798280673.590237, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '\x30230ac5b730fb3f59943fb0a929379a18f4c6beb3c3180b00000002a754fda3b9d4a0e161f8c8282a812b7c3a1f5df39db99c079fc7899c0414af7798123f2aba9d7292be89485abcb8cda4fc85cd5b874cd85235d061c439035fdbb1a88d39dcea6bcca6affd769b2649b7a09c16e5a5d639b6ba9bf5a08e846ac86547145c6cd15229a9675000be2f01818c85ac3295b2a5038735ef475b4c14ceb7ae7453df28c21f41ea9541ebe654fec90f4ae4b6f1532318b34ea3fcef4574bc4d818e0b0161a4e5c31a89c418c491ad6d385b6e2164c143a7ea6eaade9e5d6fa9dd1ac00fb4773c975eaa6cebcf08164005110193a1d38aa9', '\x30230ac5b730fb3f59943fb0a929379a18f4c6beb3d3ebe4000000031b97646957ec6f97fb3c7be74a96f41af51cb55b4f8e80bba01daa4f7e621e3097f4658584059dc0b78eca367723dd6ca485ca9f6a0a7a4dd5d0a12ad0bcaf84d9db28d1d09282ee716b45beae64b2db856a9bb45d6d46e6b5d92c5bf4fdf0a56bff69cf70814f2967952bf3d275a9b9cdaa34fd1f0fca14576713c0c6df07444cd9596f4a4571c3934631f0fe7b65be9cfa21c2868e7a0579eea705b2d6b08c862bb3');
INSERT INTO public.callgate_executions VALUES ('ex_066386d8c18e3564dab2e3aa62', '91727c8f9f23641392703ef498aa8cd2', 0, '91727c8f9f23641392703ef498aa8cd2', '49b3c933b5cd381f8454da7ab95c00a4', '7a32184526ba75d72f4d4c92e56a0b29', 'acme', 'alice', '会话-1', 'pay', 1, 'FAILED_RETRYABLE', 1, '002cf5006acf28779c31ca10fbdfac4a', 0, 0, 0, NULL, 0, 1798280673.595634, 1798280673.595634, 1798280673.595634, 1798280674.595634, 1798280683.695634, 1798280673.597054, 1798280673.597054, 1798280673.595634, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '\x30230ac5b730fb3f59943fb0a929379a18f4c6beb4146bd7000000043be7ed68cbee65fb7a5a63c0995224489e8960c6e360d157e10a8dcf1ca5e7c423c86d69c4edd189bfb3ea5e485368f00ad4b5c07010ff56bf7e59a1dd9cc8b858c5abdabfd66eabbb95595286deb63842968d0bbd4020c312ca5e91d2844e4dee0c6d4f6095c744a40bf6d6304f1170e9d7cda2373a695cb5874c62c65f43f4f59fc283e4d6d0abc4ab6833feb2531f5ab07d62bf19f32fd3d6b2f7a12bca88b297bf927e008adb84c289e19e3ccee6b4b490d103e76a4e3e5ef6631f56457e7e1efc9ea39688f13fb397a78f515162b27b541a8570fa6713ae15dd44db2307', '\x30230ac5b730fb3f59943fb0a929379a18f4c6beb42795e1000000055a4175b21644b6d9d1310e2cab3846b31ca04ec9829449f5556d9fa2d0e92f070f447116d9fe8a5ac2970e22495afc7f13c8867e5049b4f0861d211b5f536b462b203ea830f58b89ef4a71a3218d45e87b9445d217a47f0d25d09194095dde0c5988b52069ed5b5108c77bbd2742a28541af52be5f65fe9c2fb2c3df9c342831dfbdb249af0b67af8ff18efa9f56d1132b26069b3659ac9478d7201a37478e8122a5b261fa33b016b6c1942729fdc88046dc6f80a6ab448111fc50cc27d4c3752eef5627ab3eaccd097b16cb6efcee5d3502d24ffdbbc0');
INSERT INTO public.callgate_executions VALUES ('ex_066386d8c1a6b8af3358e9d7a3', '90e75139b5edfc391dc050e216389ed0', 0, '90e75139b5edfc391dc050e216389ed0', '3f771ad4ad199e4a1a8e09f913f47834', '1d391bec120ce3463d3bcae368272a3f', 'acme', 'alice', '会话-1', 'pay', 1, 'UNKNOWN', 1, '548077457c889e5c88d9b934e752048e', 1, 0, 1, NULL, 0, 1798280673.601895, 1798280673.601895, 1798280673.601895, 1798280674.601895, 1798280683.701895, 1798280673.603588, 1798280673.603588, 1798280673.603588, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '\x30230ac5b730fb3f59943fb0a929379a18f4c6beb47435130000000636355c43a83484aca0453f8dc50c96610f2f42e922f50a783e9f704b31e53608bae2de58fadcb9ff064032d0e2cce033d3841f76cee14eaf787f91ee6a41dfc841c12694d35be41beb39cb14adddcac192179d33a91aa0254108543f99419b5b697b308ab2e33f524672a6be2da489ad5f043bb8631314e8506960f30785cc47d0692d3ad61946fff8fc431c2f406c1e166df4d5367b7530d76f52e31c321b11af85a982fa84728245abf19bcb29164d97b16a290aab4ebd0aa567d8b5e16ef902d116e49e3ab9440155503733831814bc07', '\x30230ac5b730fb3f59943fb0a929379a18f4c6beb48a009000000007342fc9eb0de5dac7c078795206e90dc96010c29e572e6a04632b7a1b03404edd82f6be11bf7e8e081403284ac1bca5bc2257859b72be54eac8fc3d057314412a9318c6d6c6d70ce95bce8435b7fc869584a54e90cf2c972635d391c5df92839365b02f1a7b9f91615e049f0a5cf927fc70478b00e990228630db3621979fd8919d46c286d8741095974b3cc345a56bb811fc9da9cbcb37751bc4a7abef0e08606fd4389a3ba473883e8fedbb2703c20fa3430dbd2c943b92a6a880c472c34dd32fae7b0162378a240aba0eeb023bc4fd3e077b53050a2865f283e8e7f2981fb779d54ed804e78bf7e4e71de59b4616b39f6f8254daaea9488a2d5e2badebea7cd344d30e7bd10b64b6fff56d0b7de0337e90e3e4be592a81e4a6b532d0a218662b7a1433136e34dee430c8e001b6f0962cb6b411b3a56fe7583b1fa27797ba0869c1f7ae6f2201');
INSERT INTO public.callgate_executions VALUES ('ex_066386d8c1c47314ba776fd180', '0955872a966ca4d44fb657031722f69c', 0, 'eec4df43fee8a2389cfedfbfd30551ae', '94b26d4423e79a72fc1bd0e440f2ef2a', '36406c97489ca9ad0572e0b834286651', 'acme', 'alice', '会话-1', 'pay', 1, 'SUCCEEDED', 1, 'c17e9897932a78c4e4e0ee72b9656f16', 0, 0, 0, NULL, 0, 1798280673.609614, 1798280673.609614, 1798280673.609614, 1798280674.609614, 1798280683.7096138, 1798280673.611313, 1798280673.611313, 1798280673.609614, NULL, 'keyed', NULL, NULL, NULL, NULL, NULL, '39a3cba6a40e2f95f7f79c8d20a5215a', '\x30230ac5b730fb3f59943fb0a929379a18f4c6beb4e854df00000008ab669c691e3418cb57018d9d5e78fd146275e5c7b59753414426057568eaa0471ac7bb2d6a590bea74d356100a0bd6875280e781cab7cfb438c1e058cc95e48bea2f23d9b2c0439289b7e97f8de22e24fb7bf7fdd79f1c069e0d1d91f1f49e3ac7bdfcb9de934f02c1f5b91331d35c85d0a80e94b3e2346264f1c56c7be0104b7508241162f83469702be9021069a167e748241f6071b394cc6d445ed9cca6da9b8b7592856109fb5bd8c78f8c5d761fd3e84cd869c65e77cedfc1a5a133f2a8bb8b326a9951929e214aec310a584acb3c9e4c2d', '\x30230ac5b730fb3f59943fb0a929379a18f4c6beb501794800000009cbd887cdc2f08b4e787415cdbcfe61e1975facf57533e368df533043b80cc897705c6c4c280bbc05b9c1af9f8d742ce7a67436dfe47c5ed263b169d25f63f07ec89e3b24997c1b945a6d03f8a5ef7e36eae8784061d49015cf208e2ade18a3d4dcf967cf147456229806bdfb5f4bf81bbb6e852dcf86bdf743cac184a3341285a4f57a870bcbb2fcb10088afa154d21f6bf676d11dc95cd6c067e20eb03877d3ad6b1b12242f30ed983ffddecc9e4855256f519eb5f0a7f8347a954d53c5bca2828d8579b94477');
INSERT INTO public.callgate_executions VALUES ('ex_066386d8c1ee81ad0d694fb52e', '4f18f8ecf1826ee7498088c700ed4679', 0, 'a09004eb710a8426ae164884be9c098d', '6363301b467ab40be6fe48e4b7c2e5df', '8c31b03783a7844f0bb0b764fcbf9ce0', 'acme', 'alice', '会话-1', 'reverse', 1, 'SUCCEEDED', 1, 'bf12b41978a4808bec6902b762ffd11a', 0, 0, 0, NULL, 0, 1798280673.619949, 1798280673.619949, 1798280673.619949, 1798280674.619949, 1798280683.719949, 1798280673.623293, 1798280673.623293, 1798280673.619949, NULL, 'reverse undone', NULL, NULL, NULL, 'ex_066386d8c1da3ad62621fd6ff5', NULL, NULL, '\x30230ac5b730fb3f59943fb0a929379a18f4c6beb58c6e4c0000000c5e2afb073c77449a1c7f34562b73ab9c2a10a1ecd2ba317826fafeeefc116a9e11da3f1198f4f91a616871ea51fed9d57f9376a4ec583ee0c15d36fbd63f6ba73254cd7a351d467e3b3ed7c6b8d9e39cd7d3ceefa7bbd111c9a5402fdbda43b05b16fd61d83473d048b821b82706e5cee44abc39abcb7fa09772d4f2bdb623574d2b02ec35fa9208027c7f1b9dd32f6f469de13bbc6699752c28432b812de1b3df43d7eb3d5d8dbc3d2088a6cb4998ab8cb4ca65582a1faf9109c0f2cc31cc7ad77df1a3eb4fc6f812790e619079f584cae70e8b169230d300fd9715436dc2f00714d4b8dcd2058aa5b038ca69896144973d567cc00fa4313f87a1674cc3b489ac7f5d8e50b2', '\x30230ac5b730fb3f59943fb0a929379a18f4c6beb5a400960000000d9271b950c4d10ee560c788d4813c41b505e3eb2b56b8f0de3cd71a41c094ebf4f470a87811b5dfe78f3f1038ad795781e90a04e40ddad61b278e05efa7a058aa605e1f269a615fd9d5773199af1f7a9fa2ec41e372446d7c49f09c5be6347bbaf1be2ce16bc743c21178efb630ce5305258ac31fe4cf3920142b7eef3ab9e181ec75aeec3c664ab26e01cf66ea67d87ee72ee26506dbe0babe');
INSERT INTO public.callgate_executions VALUES ('ex_066386d8c1da3ad62621fd6ff5', '8dba1897794b0e3285c12ddfa8c2312e', 0, '8dba1897794b0e3285c12ddfa8c2312e', '053fa1ea2efea3c2d8289f8a4d4b6e3f', 'e01507ad94e0c95772dd00d436163027', 'acme', 'alice', '会话-1', 'pay', 1, 'COMPENSATED', 1, '3606e06d86b7ad4b794230236d60448b', 0, 0, 0, NULL, 0, 1798280673.615032, 1798280673.615032, 1798280673.615032, 1798280674.615032, 1798280683.7150319, 1798280673.616879, 1798280673.623293, 1798280673.615032, NULL, 'undone', NULL, NULL, NULL, NULL, 'ex_066386d8c1ee81ad0d694fb52e', 'a09004eb710a8426ae164884be9c098d', '\x30230ac5b730fb3f59943fb0a929379a18f4c6beb53d6f2b0000000a38075cb8f86991bb05d17a87d2c90faef8aad73c96d71b1e25fa4c71ca36efa821e376cee40343f6ca30f41e058d1e24a400f2905699d7c5cf1e5556395420210992c0c4ff3266eae0f4615c9245288ccb450047e03265ef300aa4cfa31eae19f5d85dbd7cb659ccea4fd8684c76b42fc86f568ff48d9030af37767b3f0d0576dd37c8cf98e64a2de64df8db93d12ba842f21adcb08df91e995d9aebb59221deb4b16c6badf4634941fa11b330c26bc1f61a0b77ea7ab5a8026bd497315ade59715ab9ea29064b060409327178f2fadd4ab6fb35a8d3', '\x30230ac5b730fb3f59943fb0a929379a18f4c6beb554d0610000000b0b8a9fe3fa4df1a0508bf8b8a2a293b7c33a69c313c7c4b705ed2715c0d8ed0c0df733348c02d857df261a5f6f0392d76ad646c99cc087e5059c6c9f2456ff1bfe90d156bff77966ab48abf7cad758d6abc9215184a33ea3debbed789969a9b5f6c8e8edd5746c3be4adccefe2ea826d41755eb9e5362b65577c3664853ff6998947507887af0301dbd00863461aedfbc683f4bd1876d977e2a597f88abf4ae801bd8609c6e2626c758a8ac47dca3015ec597db0c2e62d860e7a49806ca85b0f568098fafbdee3cb4c54');
INSERT INTO public.callgate_executions VALUES ('ex_066386d8c2039d8c1f347d46ff', '04daf7714a6477ead9a9d7f708faad5f', 0, '04daf7714a6477ead9a9d7f708faad5f', 'd197fe319400016fb6eb9b2f154e73dd', '2b0213408157a644632609221bd44715', 'acme', 'alice', '会话-1', 'transfer', 1, 'ACCEPTED', 1, '3b2e1cd69a3a892deabb68d8185b2ed8', 1, 0, 0, NULL, 0, 1798280673.625403, 1798280673.625403, 1798280673.625403, 1798280674.625403, 1798280683.7254028, 1798280673.627859, 1798280673.627859, 1798280673.627859, NULL, 'accepted', NULL, NULL, NULL, NULL, NULL, NULL, '\x30230ac5b730fb3f59943fb0a929379a18f4c6beb5deefc20000000e3d161a909049189e38d202c7a498bbb46d08dfbbab3e97c7edff51197de4d00fdf4c7affbd30e11f999b839355545d4b141cde11f8e5eb13f5287bc5afa74cf2a5fbfd3c667b5be2eaeec858e8b39813b4981ebe6ea311829d7b2657eda5f7f711e6bb049870ed0ad1450532589a8f812f6a35b3194ea48163be703643ec4ac09a487eee4d5460a2bb60a968eb7caea88401eb269393426bc3d93f0a165b1c495f038f3f19b41db9dd827ae88df8c2feaa7c730d0df76acdf5083a954ab6548cdf23b3cb5ea1b52ea93124370ebcbc2f049625f79e2a58f247ee', '\x30230ac5b730fb3f59943fb0a929379a18f4c6beb5f8774c0000000fee4acb4fc75e140d43bbcabe0f871a57d7520ed65e77f4fb9c8f9163bd16e3b46b0176860eaf897e7cd3e782f9e94342d33b0b8e7f147d24223dfc9d68efd92e63307c890f182020c65fab70d38822f3011cc9ce5f68330a86d70840b3c7f2c4cc2e2e0b1a416a8902a0fed95c07c887fda84cb93ee822e90a84a56bd5d850a8a931b8cf7ac16672e06ba3');
INSERT INTO public.callgate_executions VALUES ('ex_066386d8c223ce5b895b52a141', '147c9aa8ef28e2e389e3c0f97a0e8143', 0, '147c9aa8ef28e2e389e3c0f97a0e8143', '6de45a4b257264b9b9a7fa5f351ae20e', 'a958839265ac506ebe9556726c750c42', 'acme', 'alice', '会话-1', 'gift', 1, 'SUCCEEDED', 1, '376f02a600379a367f24b76f17c720c4', 0, 0, 0, NULL, 0, 1798280673.635048, 1798280673.635048, 1798280673.635048, 1798280674.635048, 1798280683.7350478, 1798280673.63784, 1798280673.63784, 1798280673.635048, NULL, 'gift', NULL, NULL, NULL, NULL, NULL, NULL, '\x30230ac5b730fb3f59943fb0a929379a18f4c6beb65d19c400000010b03cbd1c212ff27480738e331e23be767c1b672e93b5e0984c42b1cd036d67bf4be4987a68b36b68efbbf0ab886b2c94000e9bb1f6e6fa387aa400ec7070e94a9db65c6e6e6e4ab022f4ee4cdbd85a12a653bccca0850343de0641706905725eb3586c1845d70ce4fa9471068b78afb4be7dfaa105ca13fb613c9e9ec991ea93d0179e31d987144b4938781a3f956c11dd643062f12dbd86a6f2e6806b1c82a595816fa72652326f00e8fc010f29cc934a9a2da60e6e4868f33852de82dd8ef7ac03c19253ef4a3cc6f4bf127006c078d30e', '\x30230ac5b730fb3f59943fb0a929379a18f4c6beb69770a80000001179abc24947c1e431287f1093b029f6b690ef780d8469c5113a5eaa2c0f57d40124498a401967c445f3769b11d8d54efef9e8053634b822e105333d524a8d2db32b31e314c3b3a390e0fa5f6ca0463467c323fe280e8593fb93d4d1ff1cd4e70fbeeb360af192b473e97f2278c867d3231ea2306f8df1e3616771185529e4295345d691');
INSERT INTO public.callgate_executions VALUES ('ex_066386d8c28201f51523fca335', 'dae0233d0fb35fcb137d9e44fc48e463', 0, 'dae0233d0fb35fcb137d9e44fc48e463', '0b6d9dcd34772e0ded93d93ccf7b2c06', '80446b1bc3be642b078b371e866a67ef', 'acme', 'alice', '会话-1', 'pay', 1, 'SUCCEEDED', 1, '8dcb5bb9048a5172cf8e583c80ff9e3a', 0, 0, 0, NULL, 0, 1798280673.658983, 1798280673.658983, 1798280673.658983, 1798280674.658983, 1798280683.758983, 1798280673.661518, 1798280673.661518, 1798280673.658983, NULL, 'plan-1', NULL, 'pl_066386d8c25dafc78b900bf203', 'small', NULL, NULL, '4a869f238eaa21180cbf55d774fb2b1f', '\x30230ac5b730fb3f59943fb0a929379a18f4c6beb7cce216000000165ec24db8aba1fbc7078b28e72cd896001e555a964318a99490f337e634b53f0e9c6e20c3bbfb3eb4ab603cc3aa2a59fd2d635ec72c3312772e3c8cad7e6ccb9852ea90fd70a4158112942e35cee9e62ffd2018e1d89722ee612d4e0ce27e7c09dc18aa59a335a38feece343bc90556d3ce35289d9263c4ae8ad4f61e7a815589c71d0c925928e96cd0614a72a9db100e6ba9ec874f2fd38290a4bdb337dc7e4768fcea4e6b730d58ced7869badeb8d0ffbc2a94efb8c72d3d5256da76f487d6d59141937560bcdb50e141da76d3a4389b66c14451549de55e301e277773c491c1f77d9c2753db1ad', '\x30230ac5b730fb3f59943fb0a929379a18f4c6beb7fbceb200000017b6ef940b65d78616c8834f0cdd77a35fd5ddbb1517a8ae869e1f5a86af25a3c9d72f737a43b6d55128d538277b1f15654476a78d6edabbb3090ae535f982a3cafba7b7a7e26966b3568ddecde99a94c7367d589321f1ec0e05700d31f07d642b716b3bd2d9ea394cedffbc290fccbfd37aaf2430012ce7d28bf68445bc6632b8944edbf58088b55cf8cd2669d7fc0e7f589eb46fab5aca41c3c4546afff0041e1532622bcc37c8e9b680c08d0e0afcb896fb9d4e0ae12cf22d3205444385fd5ad89a0031fd79dcb7');
INSERT INTO public.callgate_executions VALUES ('ex_066386d8c2f1e7a3f653a51c82', '05c9c2135f10d87b210f427aef0d51b6', 0, '05c9c2135f10d87b210f427aef0d51b6', '01330190d31e266e8c57008cea1513c0', 'a32137a049629e19655fd9fda3e309bd', 'acme', 'alice', '会话-1', 'pay', 1, 'PENDING', 1, '88f8dd6dff504e1e1c092b378f195484', 1, 0, 0, NULL, 0, 1798280673.686438, 1798280673.686438, 1798280673.686438, 1798280674.686438, 1798280683.786438, NULL, 1798280673.686438, 1798280673.686438, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '\x30230ac5b730fb3f59943fb0a929379a18f4c6beb981c9830000001bf2ba9921a56c2d3ed0ec19c8756f9531ff798084fa8bc2b995ca376a814703ff666ea14fce637306aa59d005b09287e144b2e59c2f06be7437144077f0531843a8210721b1dcb7d8b236b106d6bb1b88528f6ae005ebe85c53e5e3de20a1ae8f42c138cb0fbc4f8ad262c43771bbec80ad3b690fe2d5f9ff0da19bdff3cc88ecd0336c8a97d224b590b2bab9892e3f0cc642b19562d6a65ded3f90a72ab3509e21d237d92cd8cfae7efd5d4bbbd6dc2f4240d3705c069b274be420589bee73828df0f6c114c65a49128dbabbc836062709ddf23a59ffd249', NULL);
INSERT INTO public.callgate_meta VALUES ('tallied', '0');
INSERT INTO public.callgate_meta VALUES ('data_key', 'cf236bb6da2ba97405d06b0d9bc77392d85ffb39279ff8ffb1e507e7da89c26725039460b6374b8183d5173abfd67d64b81152e9dd34fff3926438301a421f3c');
INSERT INTO public.callgate_meta VALUES ('anchor', '0::aab7b60e786c06a2b5077f03502b5752');
INSERT INTO public.callgate_meta VALUES ('head', '1:9302dbed78e2402f8b336066a95055f1:d3460f1d91d1af5ffdf0d234d8f9bfb6');
INSERT INTO public.callgate_migrations VALUES (1);
INSERT INTO public.callgate_plans VALUES ('pl_066386d8c25dafc78b900bf203', '028d6515272154bfcd9e60e80030362f', 0, 3, 'both', 'cb27d14b1335e147426b2dd22cedd2f9', 'acme', 'alice', '会话-1', 'waiting', 'forward', NULL, 0, 1798280673.649075, 1798280673.676177, '\x30230ac5b730fb3f59943fb0a929379a18f4c6beb7405e7700000015415a16ee0025836e694d37a933d934d5e5f647450b42b2b7ab66fa242b315cfde893cf818721e4732e20e8b68380770c14a9f98dd1c953e809955894e240709fadc267360fbeac4115657b495435073c4ea8177d17c5f8ac8c54bc5334ca1067cfc289244eb846873b174f89ac81dbe4e12f08d6e5c087c9856f37523179fb69a802acd7f1e66b8c7d7abc35880f95f05e185f59ec16b548c3550307e18fb8d91eca05927d5459d536037c6992b79585e24ec58d1391546d9e3481270b4f571c12d881ad7d28db906d2fa70859d6061e73920ca9e1d767974a23262ea11e8f61d58f385ace5cacebe14aac932e20368c185cfee666f46c029be7b4635e657d97d1326b1e8049d135f239639658ab1459180fbeaaa9994595562cde9af552bf7a5bd00da7964d46e9', '\x30230ac5b730fb3f59943fb0a929379a18f4c6beb8ddcdf10000001aaf0028ea9a1446aa3a49619baa29cc320c487f492cef7c25ec17b3e0eea0bb40f18abc390b750f7962c34d66393bcf3e763c98d996');
INSERT INTO public.callgate_revisions VALUES ('b88bb83250eae5f184dfd4c114c80138', 'ev_066386d8c152a3a44fa7ca3b5b', 1798280673.581058);
INSERT INTO public.callgate_revisions VALUES ('769efd6967a5edfbbc585b2b9afd335b', 'ev_066386d8c17a0da46102eed78a', 1798280673.590237);
INSERT INTO public.callgate_revisions VALUES ('7a32184526ba75d72f4d4c92e56a0b29', 'ev_066386d8c18ef9a009883ec13c', 1798280673.595634);
INSERT INTO public.callgate_revisions VALUES ('1d391bec120ce3463d3bcae368272a3f', 'ev_066386d8c1a76779965b1b2acb', 1798280673.601895);
INSERT INTO public.callgate_revisions VALUES ('36406c97489ca9ad0572e0b834286651', 'ev_066386d8c1c522202d2ccb093b', 1798280673.609614);
INSERT INTO public.callgate_revisions VALUES ('e01507ad94e0c95772dd00d436163027', 'ev_066386d8c1dae726e0104fe736', 1798280673.615032);
INSERT INTO public.callgate_revisions VALUES ('8c31b03783a7844f0bb0b764fcbf9ce0', 'ev_066386d8c1ef0c707426b0f007', 1798280673.619949);
INSERT INTO public.callgate_revisions VALUES ('2b0213408157a644632609221bd44715', 'ev_066386d8c20454c7e6e11dd9b8', 1798280673.625403);
INSERT INTO public.callgate_revisions VALUES ('a958839265ac506ebe9556726c750c42', 'ev_066386d8c224970dd2cd31aa24', 1798280673.635048);
INSERT INTO public.callgate_revisions VALUES ('3239891e99121709de89915bd9289b4a', 'ev_066386d8c224970dd2cd31aa24', 1798280673.635048);
INSERT INTO public.callgate_revisions VALUES ('2c895afb13e2fb7e626f6587ecc6d9a3', 'ev_066386d8c23e7a5182c432ba79', 1798280673.641068);
INSERT INTO public.callgate_revisions VALUES ('654ccc2b79b366ee3df8a54b8e7bd387', 'ev_066386d8c24bdceb97e4653faa', 1798280673.643925);
INSERT INTO public.callgate_revisions VALUES ('80446b1bc3be642b078b371e866a67ef', 'ev_066386d8c282c2a6db4462e2aa', 1798280673.658983);
INSERT INTO public.callgate_revisions VALUES ('b98b8c950d38aa4bc9a66a84207c165a', 'ev_066386d8c2a2eb3e0fbb68b0eb', 1798280673.666234);
INSERT INTO public.callgate_revisions VALUES ('a32137a049629e19655fd9fda3e309bd', 'ev_066386d8c2f2ac8b38a61f31be', 1798280673.686438);
INSERT INTO public.callgate_shares VALUES ('3239891e99121709de89915bd9289b4a', 'ex_066386d8c223ce5b895b52a141', '0', 4951880673.635048);
INSERT INTO public.callgate_steps VALUES ('pl_066386d8c25dafc78b900bf203', 'large', 'forward', NULL, '\x30230ac5b730fb3f59943fb0a929379a18f4c6beb859259900000019e27ea2ebb7ae5dee5477a1288611ba0ffac111648febb02660113291104dc3c484d9c242b3cea3aef0619e08d8f328420d154616623b65e9bf1977820d81c2c60f384d3c44545782bf47c63a67a014c50fa09d5a81f3c304cc546d3fcc6e8a10c2a8b0052a68348281b65cc237202b7508939e8586be1624a0e19fefc39e6000a1e1cf9a92b937ed2a115567f30e78700a9a32b6456dd771d5eb6edd9f8a9c9f73d9992805f2d27278febdd2cc7014cec5d142b1d4ec6301e87f86a37c6d02c3950d7c84eff118b76b5438a73713860d0c4f8c144173d07ec3627c209c5d142ebc3f00d1c1fd0e5f9698a0265e49070184d0406a19e755a5220959c9c63234a25588501168212aa9096a029b1c9f5a1e79716fc6e45d1b89945706beaeee15e4738bf9c0eacce722fc6d7882cb9c0dad2bc13d7ad4e990776836e86e454142cc57f1bac0ec534845168791324f0f153f5fb849ce317bb9d6cce6420db3bfa1c012658379b11b0f7431b3539168f3696716e1d9269814dba981f4ac0088fcdffaef4705455080448099fbc5d2552ecedb06ccf32fde2b595084a3479006790191329a8436e017e69bbede8912753dda81b6e9857da13b34e26affbc56d4442d061658e7e59c310952ec6ff0ab8e294e37b64cf4d328e4980f07effeade54827abd94f7af1ea310c38c8c62fc517d030d27c91b40a3adefddeef11b0b60f6bf2d829f3e52978cc8ba78731f0fa8e7b48cdfd0133e6908445a73a2ef3e1d28362995585388f9bf535a3f84a93f927f7e8a9e06433712a4a10d971d1c5');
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
