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
INSERT INTO public.audit_events VALUES ('ev_0663875d3c6b970061ad13ca5b', 1798282896239511, 'compensated', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'compensated', NULL, 'undone', 'ex_0663875d3c500e521e19c35d1a', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"undone","amount":50,"memo":"退款"},"trace_id":"eb561f150fbfbd55d1f64d9f1ffb7f76","idempotency_key":"eddea72b440527639d7b62ea51bff97f","compensated_by":"ex_0663875d3c624799b3aff75981"}', 'ce62cfb18369094f4a46c8be73f59513', 1);
INSERT INTO public.audit_events VALUES ('ev_0663875d3bcc55b079fbb8bb23', 1798282896198741, 'claimed', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_0663875d3bcb816311f28b0c44', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"paid","amount":50,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","budget":"passed","resource":"passed","approval":"passed","limits":"passed","switch":"passed"},"trace_id":"8fde7822f964725ced30a8f8ff03076d","idempotency_key":"9fcc213c8f49b04278ff18c1b49f181f"}', '9cbd133c056a76dab6fd6d781acc73ee', 1);
INSERT INTO public.audit_events VALUES ('ev_0663875d3bde53cd6fd0be6fdc', 1798282896203347, 'succeeded', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'succeeded', NULL, 'paid', 'ex_0663875d3bcb816311f28b0c44', NULL, 1, 0, 1, 12972, '{"purpose":"退款","arguments":{"order":"paid","amount":50,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","budget":"passed","resource":"passed","approval":"passed","limits":"passed","switch":"passed"},"trace_id":"8fde7822f964725ced30a8f8ff03076d","idempotency_key":"9fcc213c8f49b04278ff18c1b49f181f","cause":"returned"}', '7aaff273f4d2a4282b66d530a2827d54', 1);
INSERT INTO public.audit_events VALUES ('ev_0663875d3bf0af48bb15e09b50', 1798282896208047, 'claimed', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_0663875d3bf01593d698084c99', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"declined","amount":50,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","budget":"passed","resource":"passed","approval":"passed","limits":"passed","switch":"passed"},"trace_id":"bb971df233e289e008d7f5d8c92f49f8","idempotency_key":"a999330da07122a88e857673a0731c3a"}', 'e229a22a0675c9d8df770b9b69a33f02', 1);
INSERT INTO public.audit_events VALUES ('ev_0663875d3bf5044e174c20aff7', 1798282896209156, 'failed', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'failed', 'NO_FUNDS', NULL, 'ex_0663875d3bf01593d698084c99', NULL, 1, 0, 1, 3639, '{"purpose":"退款","arguments":{"order":"declined","amount":50,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","budget":"passed","resource":"passed","approval":"passed","limits":"passed","switch":"passed"},"trace_id":"bb971df233e289e008d7f5d8c92f49f8","idempotency_key":"a999330da07122a88e857673a0731c3a","cause":"declined","message":"余额不足"}', 'e0e75a116c3c48a14521e92092e52990', 1);
INSERT INTO public.audit_events VALUES ('ev_0663875d3c057addc6b6ad5321', 1798282896213370, 'claimed', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_0663875d3c04d21cd8302103c3', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"unavailable","amount":50,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","budget":"passed","resource":"passed","approval":"passed","limits":"passed","switch":"passed"},"trace_id":"9e04d4f51c1b00da8aa25f1710885cb4","idempotency_key":"58e3790fa36964f574df3806750c6904"}', 'cd0b9a8bedf7fb9343a71c94f0aee49c', 1);
INSERT INTO public.audit_events VALUES ('ev_0663875d3c0b27585fcb290d86', 1798282896214823, 'failed', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'failed', 'UNAVAILABLE', NULL, 'ex_0663875d3c04d21cd8302103c3', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"unavailable","amount":50,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","budget":"passed","resource":"passed","approval":"passed","limits":"passed","switch":"passed"},"trace_id":"9e04d4f51c1b00da8aa25f1710885cb4","idempotency_key":"58e3790fa36964f574df3806750c6904","cause":"unavailable","message":"The system is unavailable, and nothing happened."}', '4877f71f02e3d9b723bc48b5f3a247e2', 1);
INSERT INTO public.audit_events VALUES ('ev_0663875d3c10ad2b8a73fd2b57', 1798282896216237, 'call', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'failed', 'UNAVAILABLE', NULL, 'ex_0663875d3c04d21cd8302103c3', NULL, 1, 0, NULL, 5885, '{"purpose":"退款","arguments":{"order":"unavailable","amount":50,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","budget":"passed","resource":"passed","approval":"passed","limits":"passed","switch":"passed"},"trace_id":"9e04d4f51c1b00da8aa25f1710885cb4","message":"The system is unavailable, and nothing happened."}', '06ca332b4500fde9f34c73f6a8d48411', 1);
INSERT INTO public.audit_events VALUES ('ev_0663875d3c1f4e187b5347c09f', 1798282896219982, 'claimed', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_0663875d3c1e9b4b1aed9b4283', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"lost","amount":50,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","budget":"passed","resource":"passed","approval":"passed","limits":"passed","switch":"passed"},"trace_id":"f432ec083e9614cb4a718f4f8a8b0a98","idempotency_key":"00c7b200e5a6a128761abc23bb8e7498"}', 'fa4bdcff0ab40d877b9838badfa49586', 1);
INSERT INTO public.audit_events VALUES ('ev_0663875d3c250addc63d3a5ed2', 1798282896221450, 'unknown', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'unknown', 'OUTCOME_UNKNOWN', NULL, 'ex_0663875d3c1e9b4b1aed9b4283', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"lost","amount":50,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","budget":"passed","resource":"passed","approval":"passed","limits":"passed","switch":"passed"},"trace_id":"f432ec083e9614cb4a718f4f8a8b0a98","exception":"the tool: ConnectionResetError (at release/shop.py:58 in book)","idempotency_key":"00c7b200e5a6a128761abc23bb8e7498","cause":"no answer","message":"It isn''t known whether this happened. It won''t be done a second time."}', '97983177307117aa45c6f68ac437cd6e', 1);
INSERT INTO public.audit_events VALUES ('ev_0663875d3c2ef070af0abf5e13', 1798282896223984, 'call', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'unknown', 'OUTCOME_UNKNOWN', NULL, 'ex_0663875d3c1e9b4b1aed9b4283', NULL, 1, 0, NULL, 7005, '{"purpose":"退款","arguments":{"order":"lost","amount":50,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","budget":"passed","resource":"passed","approval":"passed","limits":"passed","switch":"passed"},"trace_id":"f432ec083e9614cb4a718f4f8a8b0a98","exception":"lookup hook find: ConnectionError (at release/shop.py:65 in find)","message":"It isn''t known whether this happened. It won''t be done a second time."}', 'c67e8d64984771b64b80903800f5a84d', 1);
INSERT INTO public.audit_events VALUES ('ev_0663875d3c3c6182ce3643fc2a', 1798282896227425, 'claimed', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_0663875d3c3bca541d49a7ca81', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"keyed","amount":50,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","budget":"passed","resource":"passed","approval":"passed","limits":"passed","switch":"passed"},"trace_id":"7203d25296c4bf19950bfbadf0b82bba","idempotency_key":"f33cdf447b4990332c75eba7d5062783"}', '514f6ccc882dd472d00693aa83882bef', 1);
INSERT INTO public.audit_events VALUES ('ev_0663875d3c4338fd9c12c50f08', 1798282896229176, 'succeeded', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'succeeded', NULL, 'keyed', 'ex_0663875d3c3bca541d49a7ca81', NULL, 1, 0, 1, 4379, '{"purpose":"退款","arguments":{"order":"keyed","amount":50,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","budget":"passed","resource":"passed","approval":"passed","limits":"passed","switch":"passed"},"trace_id":"7203d25296c4bf19950bfbadf0b82bba","idempotency_key":"f33cdf447b4990332c75eba7d5062783","cause":"returned"}', '4e93676171c3cb8c3165667921351802', 1);
INSERT INTO public.audit_events VALUES ('ev_0663875d3c5089c6f1b0d896f4', 1798282896232585, 'claimed', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_0663875d3c500e521e19c35d1a', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"undone","amount":50,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","budget":"passed","resource":"passed","approval":"passed","limits":"passed","switch":"passed"},"trace_id":"eb561f150fbfbd55d1f64d9f1ffb7f76","idempotency_key":"eddea72b440527639d7b62ea51bff97f"}', 'b2f61f16319e4f5afb07835aba5ee9a0', 1);
INSERT INTO public.audit_events VALUES ('ev_0663875d3c56837b85ec000ac3', 1798282896234115, 'succeeded', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'succeeded', NULL, 'undone', 'ex_0663875d3c500e521e19c35d1a', NULL, 1, 0, 1, 3755, '{"purpose":"退款","arguments":{"order":"undone","amount":50,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","budget":"passed","resource":"passed","approval":"passed","limits":"passed","switch":"passed"},"trace_id":"eb561f150fbfbd55d1f64d9f1ffb7f76","idempotency_key":"eddea72b440527639d7b62ea51bff97f","cause":"returned"}', '91c24b975ed64c9323ca38b2e2efc0a6', 1);
INSERT INTO public.audit_events VALUES ('ev_0663875d3c62c04d3688922473', 1798282896237248, 'claimed', 'acme', 'alice', '会话-1', 'reverse', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_0663875d3c624799b3aff75981', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"reverse undone","amount":50.0,"memo":""},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","resource":"passed","limits":"passed","switch":"passed"},"trace_id":"4215d63e4ce7507f3e1a2607bbee3fa4","compensates":"ex_0663875d3c500e521e19c35d1a","idempotency_key":"8d9210fd77d77510acf0fd17aebf751b"}', '69b350f1d3827f59cc4f1cc1c2715cd8', 1);
INSERT INTO public.audit_events VALUES ('ev_0663875d3c687b1070f5dd0a48', 1798282896238715, 'succeeded', 'acme', 'alice', '会话-1', 'reverse', 1, NULL, NULL, 'succeeded', NULL, 'reverse undone', 'ex_0663875d3c624799b3aff75981', NULL, 1, 0, 1, 2695, '{"purpose":"退款","arguments":{"order":"reverse undone","amount":50.0,"memo":""},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","resource":"passed","limits":"passed","switch":"passed"},"trace_id":"4215d63e4ce7507f3e1a2607bbee3fa4","compensates":"ex_0663875d3c500e521e19c35d1a","idempotency_key":"8d9210fd77d77510acf0fd17aebf751b","cause":"returned"}', '933c326eb4944a070796be46bee73344', 1);
INSERT INTO public.audit_events VALUES ('ev_0663875d3c778ae35f71b24beb', 1798282896242570, 'claimed', 'acme', 'alice', '会话-1', 'transfer', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_0663875d3c76ff48a90816db66', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"accepted","amount":50,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","budget":"passed","resource":"passed","limits":"passed","switch":"passed"},"trace_id":"b04c71a6369ae1661bca86b06011886a","idempotency_key":"0175b82770d99200427bab1910c8f35a"}', '667f10967514eebe20f43fca8485af51', 1);
INSERT INTO public.audit_events VALUES ('ev_0663875d3c7eb599a0b2bf6070', 1798282896244405, 'accepted', 'acme', 'alice', '会话-1', 'transfer', 1, NULL, NULL, 'pending', NULL, 'accepted', 'ex_0663875d3c76ff48a90816db66', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"accepted","amount":50,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","budget":"passed","resource":"passed","limits":"passed","switch":"passed"},"trace_id":"b04c71a6369ae1661bca86b06011886a","idempotency_key":"0175b82770d99200427bab1910c8f35a","cause":"accepted"}', 'de75ea1df438019773ece15c2a29168a', 1);
INSERT INTO public.audit_events VALUES ('ev_0663875d3c8730d1dbd98020db', 1798282896246576, 'call', 'acme', 'alice', '会话-1', 'transfer', 1, NULL, NULL, 'pending', NULL, 'accepted', 'ex_0663875d3c76ff48a90816db66', NULL, 1, 0, NULL, 4791, '{"purpose":"退款","arguments":{"order":"accepted","amount":50,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","budget":"passed","resource":"passed","limits":"passed","switch":"passed"},"trace_id":"b04c71a6369ae1661bca86b06011886a"}', 'c2ba552705cb4b529c8fea8901fda0d1', 1);
INSERT INTO public.audit_events VALUES ('ev_0663875d3c99d8e600f22b3f7b', 1798282896251352, 'claimed', 'acme', 'alice', '会话-1', 'gift', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_0663875d3c991023b36d4731ad', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"gift","amount":50,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","budget":"passed","resource":"passed","quota":"passed","limits":"passed","switch":"passed"},"trace_id":"ad9f6af7cbd186a7a6c53b03905ee38c","idempotency_key":"676bcdbd53a7d6f2bcdfb9f58ea931b8"}', '25a45f892293e72df541aa9bce201c23', 1);
INSERT INTO public.audit_events VALUES ('ev_0663875d3ca8def16574826765', 1798282896255198, 'succeeded', 'acme', 'alice', '会话-1', 'gift', 1, NULL, NULL, 'succeeded', NULL, 'gift', 'ex_0663875d3c991023b36d4731ad', NULL, 1, 0, 1, 7974, '{"purpose":"退款","arguments":{"order":"gift","amount":50,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","budget":"passed","resource":"passed","quota":"passed","limits":"passed","switch":"passed"},"trace_id":"ad9f6af7cbd186a7a6c53b03905ee38c","idempotency_key":"676bcdbd53a7d6f2bcdfb9f58ea931b8","cause":"returned"}', '07a46b394fbf28a24a51b2b89b369fb7', 1);
INSERT INTO public.audit_events VALUES ('ev_0663875d3cb3b4c780f5e80732', 1798282896257972, 'approval_requested', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'needs_approval', NULL, NULL, NULL, NULL, 1, 0, NULL, 1648, '{"purpose":"退款","arguments":{"order":"asked","amount":600,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","switch":"passed","budget":"passed","resource":"passed","approval":"needs_approval"},"trace_id":"faf409a39e1105bf0ed40e69d3cf6b72","asked":"approve","preview":"pay(order=\"asked\", amount=600, memo=\"退款\")\nMove money.","approval_id":"ap_0663875d3cb2cf569b42768c89"}', '36e7f2116b6d509105fbb2e40ec56657', 1);
INSERT INTO public.audit_events VALUES ('ev_0663875d3cc0fb5e6d56001c44', 1798282896261371, 'approval_requested', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'needs_approval', NULL, NULL, NULL, NULL, 1, 0, NULL, 1555, '{"purpose":"退款","arguments":{"order":"rejected","amount":700,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","switch":"passed","budget":"passed","resource":"passed","approval":"needs_approval"},"trace_id":"047228537efaa8a4029239fa13f11c3e","asked":"approve","preview":"pay(order=\"rejected\", amount=700, memo=\"退款\")\nMove money.","approval_id":"ap_0663875d3cc03d8e06b5b29fce"}', 'b88c9179fa3ff97bbede12738cb8b255', 1);
INSERT INTO public.audit_events VALUES ('ev_0663875d3cc73edf7c1b996916', 1798282896262974, 'approval_rejected', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, 0, NULL, NULL, '{"purpose":"退款","arguments":{"order":"rejected","amount":700,"memo":"退款"},"trace_id":"047228537efaa8a4029239fa13f11c3e","note":"太多了","by":"王经理","approver":"王经理","was":"pending","approval_id":"ap_0663875d3cc03d8e06b5b29fce"}', '7ac76d7e005cd228930ff283250830dc', 1);
INSERT INTO public.audit_events VALUES ('ev_0663875d3cd356c131833719ed', 1798282896266070, 'plan_started', 'acme', 'alice', '会话-1', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'pl_0663875d3cd25284d2a73678f3', 0, 0, NULL, NULL, '{"purpose":"退款","trace_id":"c8e122dc4fd1640e6cdbe3a7310b4694","plan":"both","steps":{"small":"pay","large":"pay"}}', '59cbd64ef08b8e4330e04fc7b1f9c9e2', 1);
INSERT INTO public.audit_events VALUES ('ev_0663875d3cf28b893d2939c700', 1798282896274059, 'claimed', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_0663875d3cf1cc2304841944a7', 'pl_0663875d3cd25284d2a73678f3', 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"plan-1","amount":1,"memo":""},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","resource":"passed","approval":"passed","limits":"passed","switch":"passed"},"trace_id":"d191c0f55f3beeab245849114d0691bb","step":"small","idempotency_key":"aa19b7ce02958a9a2937df3f4ec8c11b"}', '7a6dd2143528533f94a0b0771b31c825', 1);
INSERT INTO public.audit_events VALUES ('ev_0663875d3cfcfc45863a7177fe', 1798282896276732, 'succeeded', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'succeeded', NULL, 'plan-1', 'ex_0663875d3cf1cc2304841944a7', 'pl_0663875d3cd25284d2a73678f3', 1, 0, 1, 5449, '{"purpose":"退款","arguments":{"order":"plan-1","amount":1,"memo":""},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","resource":"passed","approval":"passed","limits":"passed","switch":"passed"},"trace_id":"d191c0f55f3beeab245849114d0691bb","step":"small","idempotency_key":"aa19b7ce02958a9a2937df3f4ec8c11b","cause":"returned"}', '6c4377d998d3e5d9613218be74573d7c', 1);
INSERT INTO public.audit_events VALUES ('ev_0663875d3d0c9ab8abaa235d46', 1798282896280730, 'approval_requested', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'needs_approval', NULL, NULL, NULL, 'pl_0663875d3cd25284d2a73678f3', 1, 0, NULL, 2374, '{"purpose":"退款","arguments":{"order":"plan-2","amount":900,"memo":""},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","switch":"passed","resource":"passed","approval":"needs_approval"},"trace_id":"dd566feaa6a0d5e987bb3f6f50089dd2","step":"large","asked":"approve","preview":"pay(order=\"plan-2\", amount=900, memo=\"\")\nMove money.","approval_id":"ap_0663875d3d0bd4127c1ddf9691"}', '350bba947e064bc2c34ea1ed22d85e3c', 1);
INSERT INTO public.audit_events VALUES ('ev_0663875d3d31e5f0663bf0fce7', 1798282896290277, 'plan_waiting', 'acme', 'alice', '会话-1', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'pl_0663875d3cd25284d2a73678f3', 0, 0, NULL, NULL, '{"purpose":"退款","plan":"both","message":"Step large is waiting for approval."}', '25b9f16c0feeb6bedae03703d18afa6f', 1);
INSERT INTO public.audit_events VALUES ('ev_0663875d3d46e380d509e1fdd8', 1798282896295651, 'disabled', 'acme', '王经理', NULL, 'retired', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, 0, NULL, NULL, '{"by":"王经理","note":"It is retired.","scope":{"tenant":null,"writes_only":false}}', 'bef052878629805506d2778d7eae2af7', 1);
INSERT INTO public.audit_events VALUES ('ev_0663875d3d4be67ca30ed4198c', 1798282896296934, 'key_created', 'acme', 'alice', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, 0, NULL, NULL, '{"key_id":"key_0663875d3d4b7b7803b75e1d5d","permissions":["pay"],"roles":[]}', 'e8aecd3145f41a7a81132d32185818df', 1);
INSERT INTO public.audit_events VALUES ('ev_0663875d3d5a23589bfff1e8d0', 1798282896300579, 'claimed', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_0663875d3d5960e4b1aec3e1c1', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"running","amount":50,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","budget":"passed","resource":"passed","approval":"passed","limits":"passed","switch":"passed"},"trace_id":"9bc3e77d8e7ba7331a0699fad58e9760","idempotency_key":"ec5bfd35428dd4585393a505ebcae623"}', 'b9f2daa00bb2f18571ff3f1386117ede', 1);
INSERT INTO public.callgate_api_keys VALUES ('key_0663875d3d4b7b7803b75e1d5d', 'ec9ef2497eba540e4b83759d202bc973', 'acme', 'alice', '{"permissions":["pay"],"roles":[],"name":null,"attributes":{}}', 1798282896.297561, NULL, NULL);
INSERT INTO public.callgate_approvals VALUES ('ap_0663875d3cb2cf569b42768c89', 0, 'd626f35278d7a39611899a8d8111242f', '14123d412dbb95561417ddb9443f5139', 'aebea06e835ec8730cb10e46ff5d9939', 'abe346541a09aac730c9b0074ec4bfed', 'acme', 'alice', '会话-1', 'pay', 1, 'pending', 0, 'approve', 3153600000, 1798282896.259013, 4951882896.259013, 1798282896.259013, NULL, NULL, NULL, NULL, NULL, '\x6f7ec897a10e17d569e1b7e7794973b618f4c8c4351c67980000001296de603e3efa72a9a9fcceaa01b5023ebbbaf26ced227fa075e37a63535dae0ae1c096014102cae616f7e845b80fbd2c4308906ba0364edcd0909ec86bfb7b5f5b97959cd644a069571fe38ad593a894cfe1e406266e21646756dd18418d918c4ed75d0083b7b555d4dd8507b5f07a5a7aa0d4f97165b12e77dfaf2576081e591fffec8d431df2ea87e08037104b05f8a140ad94c80c83882ba353026c8175a4aea167ca226be5833a17167ee25086b96ba3b37a6d5baed98bf1a57692b0dc0c81b5eb38cd317b30a8d41e287676703a1013a6bd10ff89a492e6f63d1bee97b7645fce23005e8046d441344f6d147b06f0438f1e4320a084a35c0906dadbd9e824d242cc538b990f1545b6eb6ce8', NULL);
INSERT INTO public.callgate_approvals VALUES ('ap_0663875d3cc03d8e06b5b29fce', 1, 'd626f35278d7a39611899a8d8111242f', 'd841b33868d579294c4484801d86a40b', '68c7f12d1daeba9b0be5b32dbdb5e333', 'a6032d00c6f319ddcfc7606c0791cf1f', 'acme', 'alice', '会话-1', 'pay', 1, 'rejected', 0, 'approve', 3153600000, 1798282896.261784, 4951882896.263677, 1798282896.263677, '王经理', 1798282896.263677, NULL, NULL, NULL, '\x6f7ec897a10e17d569e1b7e7794973b618f4c8c435504927000000133563da17582feba05c0fb181591462bb242faa55af13d9462fa7906bbde69763f717ce35f08f0dbe8c4798f39c545fa75d9e78d5628755c9e3104f697b4309b651514423d2b80d3683cde58508b56993ab80d546d432cff89bd61d4f9a8f4608c3b2794c6cd13b56aaa17c9d866d6af06991edba13887af42075edd6c0d0d8e8c4b5badbd236303fed3a2311b3f3bd6fb86897ea73a63c137e45334331be9fdbf50511581d243699aac80aa4f53bb73470ae7363bfa1024c711468aae0e21aee3161a001836eedba5a5c5254e9dda03da2bd6f46bc0bb96d53532826df859145532bf0b9efb80500c9360333a03e0ed6a15132a8a89672c22f37ad6eddbe11644044432bb8b63333258532a234df4dbfc98132bdd2a422', '\x6f7ec897a10e17d569e1b7e7794973b618f4c8c4356696d800000014b5b633d48886ad64116cae25e110c9631df8d56efaf06e5acebd4d');
INSERT INTO public.callgate_approvals VALUES ('ap_0663875d3d0bd4127c1ddf9691', 0, 'd626f35278d7a39611899a8d8111242f', '9199f3148c1c5e518c602d94ebb7885e', '44100606519740f0072e47f6ac79e8cb', 'b7e6aba566bd5ba4dbb0c572f5322c06', 'acme', 'alice', '会话-1', 'pay', 1, 'pending', 0, 'approve', 3153600000, 1798282896.281153, 4951882896.281153, 1798282896.281153, NULL, NULL, NULL, 'pl_0663875d3cd25284d2a73678f3', 'large', '\x6f7ec897a10e17d569e1b7e7794973b618f4c8c436778c690000001834f4ca9bb7ad3c682fa0530cfd1797e65d089b3476df8992b1b541b32ca5ececdb00166a741df5e24e7f8a4279e3ec847e6a0f336b0eb658b4785883d64ec8c920c0a2e834bfd906f6e4d927f0620002e908483bd1f93729c4d5bfdfc09c987f7ed8bce6ba0578179f1ef4a0c0c001177eda4271dcb7657beceb4a74745c226b79766adce46b98efc6db7b92a9f871a586fbf07e66b7187550f15578b8c9d648a3079b42a6d1d65bee751abeb3e3f081d7a83dcf849fb12d1f11856652e9fd4febd1e50be31657638afa82fe820608fb7ecae8d31d8dd55f636df55081049b393ee32b701c0c278f169e93e2af7fc1746d898f737f66adfe8f85ee8c73007bc5ab8608fe29410cbe0162e61236f271da4ebdefb98066db7d020dc8b9aa35c744', NULL);
INSERT INTO public.callgate_audit_links VALUES (1, 33, '740919c2e381b56b6ca69be74e5a60c3');
INSERT INTO public.callgate_controls VALUES ('["retired",null,null,false,true]', 'switch', '{"tool":"retired","system":null,"tenant":null,"writes_only":false,"admin":true,"by":"王经理","reason":"It is retired.","at":1798282896.2955346}');
INSERT INTO public.callgate_executions VALUES ('ex_0663875d3bcb816311f28b0c44', '6778d628a457de9bf6cfa7df1508f08e', 0, '6778d628a457de9bf6cfa7df1508f08e', 'a7b8e7857dc2f72966fc6136ee446737', '15785e229833bd2799964d3b851bc463', 'acme', 'alice', '会话-1', 'pay', 1, 'SUCCEEDED', 1, '9fcc213c8f49b04278ff18c1b49f181f', 0, 0, 0, NULL, 0, 1798282896.200253, 1798282896.200253, 1798282896.200253, 1798282897.200253, 1798282906.300253, 1798282896.204491, 1798282896.204491, 1798282896.200253, NULL, 'paid', NULL, NULL, NULL, NULL, NULL, '31880cc1b3b57e0fa70b8716c58bf853', '\x6f7ec897a10e17d569e1b7e7794973b618f4c8c43194285900000000216326f7095daec1134eaa5c945d61a42b68d67490176960e16e2b97582f02434eb7ac616570d7b33a76d4dd3150f967625762e38166e473e788c224dcc3ce8b7dee86064bd7d35a73bf0dbf40d66e8753b00bc8743a7958a4b5e0f5ebc61b9fa9319beb04e09579f2825cb0676eba19cf5c27704cca8719591913bae0fcfcf5e118803809a415ccafc7e6b480b61191d691a4f3d356229b1810c06b4b70deeeba9c617dcd5694cdec55c782899312d24defc62f6060dd0096d07315042613b316cf9fca2ee86c7dceb9f02b3df6a5097f17', '\x6f7ec897a10e17d569e1b7e7794973b618f4c8c431d866c700000001ebb0c27575f954f7134a052b98bf278f1d4e40039964eecfcd27d7980a1c06dba766ea400d972af4a8c49d60344be87de45bcd0e6aa6e6937b6124d844cccb44e019c25e693c61e8618f3ba759ef31ce007bb9c3aabba9b51799e096460aa3bd6170a6371ddd331109761d99124ac919d72e6df08d1d9c756d79c3cb1243dbdb05f532447b9147f50c1519e22bb005156ad1607e4fea98ed3205bc343b9005f0dd4b0577c3896d2c7bde27f98c0980393675c58a788bf5c44e82f3c513c241df380ae57b');
INSERT INTO public.callgate_executions VALUES ('ex_0663875d3bf01593d698084c99', 'b35ad302b2ff6313b33c3b81c6a11701', 0, 'b35ad302b2ff6313b33c3b81c6a11701', 'fb80d3b85698c0b02dcfd3cbcae7c907', '6611ccddd5e7eecc3817d8eda2f41fa9', 'acme', 'alice', '会话-1', 'pay', 1, 'FAILED_FINAL', 1, 'a999330da07122a88e857673a0731c3a', 0, 0, 0, NULL, 0, 1798282896.208494, 1798282896.208494, 1798282896.208494, 1798282897.208494, 1798282906.3084939, 1798282896.209806, 1798282896.209806, 1798282896.208494, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '\x6f7ec897a10e17d569e1b7e7794973b618f4c8c43222b20c0000000289abca2e826c9ccc9e3c26c8379769f8fbd9378291b903005051daafa3074cd3e9c7f60867e62723ea800c046bd6eeb8aa57fbb90d9650a01f58d6504fe8fcafd8278ba6937104952fd2a156b7c2fa6675216a489655d1d11d48b486a267d6c66a84a6fb9e1d896d822c6df11e1d8c3db7099ba2639556320938228e9339196db504b7e99fdcc366348c79947d91186da4590af48a9661281a57da3b5b002add21c33ce93504d834bb75629ecfd9fb34ed1faaf1d6353716d09502650ef36a978a9fb5f1915a90c97ad72b662e805ec03d8a0fceb2aa3dabfbb2', '\x6f7ec897a10e17d569e1b7e7794973b618f4c8c43233272600000003c4770df1b013c37d5aef5f4660340133075f9a08aaa05452ba61463928fa0e6d9d58dd7904ac1cc96fc505ab7bd818696b070a2bfd3ef4269cd7c2b377e0c590a4d7a5dcbe5a357c22b9b4029a20d401afe413bf3d679350ce8d3c3eea30307a8bb2fb0cac8ab2ff7aebd92312ab056e8cc623efb713c98ce952c355ff7a5ab1b5812801a8d05f5d8aaf9ad0c5a8927fcbcd5d351fcc69e2d886f28ac39b7bd8273afe');
INSERT INTO public.callgate_executions VALUES ('ex_0663875d3c04d21cd8302103c3', 'ab1697901f413ca7cbc0898397a31cee', 0, 'ab1697901f413ca7cbc0898397a31cee', '3fbe5f63ff93e2bbb6398f9eca667378', 'f27e98b25a452bbfcb9ffa967421c782', 'acme', 'alice', '会话-1', 'pay', 1, 'FAILED_RETRYABLE', 1, '58e3790fa36964f574df3806750c6904', 0, 0, 0, NULL, 0, 1798282896.214071, 1798282896.214071, 1798282896.214071, 1798282897.214071, 1798282906.314071, 1798282896.215559, 1798282896.215559, 1798282896.214071, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '\x6f7ec897a10e17d569e1b7e7794973b618f4c8c43273cd42000000041f0d040af322d45996b8885bed65c1f4010f8dfeda903695bf777e1fa0ecc7067ae032930489413ef9fb2ca4a51d1316284b5855449998aef496e64d5c99bc2008ae9ed8aebb08bd8cb62005f3ef39b330101fe5cd5c8e3df40443652c40d41d9832f632b3326ee300ed5fdc89640b2f7d588e78cfcfbefc18211830b8a058a2fb78bdf479093c3d5b5761e0ba29b83aa3631e7090b5ddc8c7066975ce6e4c69eafc05d89878b34bdce727fe2fbdc385bd749212c18a5561ee75d4cf271722af1a4e7c8e45c2808fc0137fa5e0bfd2a144b2e68725ffe1fbf8016c6b931c414d', '\x6f7ec897a10e17d569e1b7e7794973b618f4c8c43288a3850000000561b28ff07e6d4962988c40dc6bcd72ae755683078e0f77730f26503646810ffc8424ed5c50d5cc53017f52ae683a9674933d740d971a0bdee327bfca191e0434de86a0211352f4823be8b4870f42f3d803aaf34277e6a42c0164de31760bb8e2da43ef62ddf2be0e140659a0b26fdf6782ae2a846b1c50ebb8ee5da76d4ff984d1f53bff499bd5fe66a50716f0a3a1176c13d9d14645ef1d7342a4ac7c82e935386116c77b0b90458525b897976670ca302c9e1b13fc3208701b229e7909c663fcd418599f0e8137fa77637dc9612e80fba8bc02b5b992');
INSERT INTO public.callgate_executions VALUES ('ex_0663875d3c1e9b4b1aed9b4283', 'd511a6384dcfc13f1afa96b2d0c9a009', 0, 'd511a6384dcfc13f1afa96b2d0c9a009', 'b88dc6d3e3aeb2ab6ea3f36eb3ff66a4', '974a3ac493d32c45ec8e6b0dfaf9f801', 'acme', 'alice', '会话-1', 'pay', 1, 'UNKNOWN', 1, '00c7b200e5a6a128761abc23bb8e7498', 1, 0, 1, NULL, 0, 1798282896.220545, 1798282896.220545, 1798282896.220545, 1798282897.220545, 1798282906.320545, 1798282896.222232, 1798282896.222232, 1798282896.222232, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '\x6f7ec897a10e17d569e1b7e7794973b618f4c8c432d8de2a00000006e1eeb3a4a930e524e9c38bfdf3d23a4074eca07644f1dcd005b640859233cfe6636c98295028c1078bea91d3b66a60969de774a92d3a697104c54db56598de0296087b1a415521c6e53b1cab40889c070c41bba02b95dc707f9e43ecaafeeb6db899e73bfb04c891ff65e63241c867067db35a9ec81d416ae9efe0d2ac38e50e1cd863b913c86fd10036237c732ffa54f48f48fff10fc34d1832096e5241c615ec3687e15eb0ac7a6deb3e09360d21e786964122dc0f4776961aaa2e36e785cb2a29f4fff71f9b0498ab7f032de630b88a4e', '\x6f7ec897a10e17d569e1b7e7794973b618f4c8c432ee972500000007abeab11e304b9ec74f678848b147fe261c402d26dd556a56aa79c0cfe359c90e94c5cc6b4d06037e6aeb7140e729888c2633bbe464c59ea0fd05097614c536417990a0c114368d596afbddad0da9a923be6374224a83cd2e9b9adeb3651e258a3085f8c6f5b0f57b59c6912a83b3c21631fb354e8ec1945782217b8e4da8c46e7e51ee14db2dcf81c1427c62daa89785a5908666119704b7dee6c60d07b3a818a2e942386e46d2bdcf7dc212f3b9ae077f695cd5ee94b64a60b5820271f1a9af3aec7edcdebe87cd60a0396018bbb097a5f9274f418cba964a85ca5c0713af5b87e49cf66255bb99d22020e79e6585de80c2cf90602a44409a97510cc17f0773a6204b0cc2cf5550e5cf5e7c25532b5ff2906deceae8c21c1f4dda0daa867c202d5961e89c3f4cae33845d4e7583fdc77d8f95bc1c3f29f54dd266737e270669dec758cd83474d');
INSERT INTO public.callgate_executions VALUES ('ex_0663875d3c3bca541d49a7ca81', '837396928178555622183a9d49d66a53', 0, '183dc3c4af3ebc0f302949e9dc7099e4', '2b65f4607fe3268e215d6159a4ed32c2', 'ede4b65627bcae829d6890cb6dae0079', 'acme', 'alice', '会话-1', 'pay', 1, 'SUCCEEDED', 1, 'f33cdf447b4990332c75eba7d5062783', 0, 0, 0, NULL, 0, 1798282896.227983, 1798282896.227983, 1798282896.227983, 1798282897.227983, 1798282906.327983, 1798282896.229638, 1798282896.229638, 1798282896.227983, NULL, 'keyed', NULL, NULL, NULL, NULL, NULL, '699bb375974b3c1e02a708d88f87dc12', '\x6f7ec897a10e17d569e1b7e7794973b618f4c8c4334a70d2000000089d5e0e69891c503182b812697af8e063223291a9f08ad8c4dd0de5048f9b5db666027d2324390d2fa433bf560d25ff0554b5d47338f3ecc3994e44894c0871e8a50380b812adf3389232ac0bb26952f4cf3d51d21345204eb37ab80da6c28b2ef63bd79d7e877f010040d0229c16b0cf89fc6a4cedabf54931149ebabb4b45705590ebd9b80ee04516d4614e073182315565a082f806c98f34fe9c64700c1fd03220f46008255fa4fd38aa8b43815ed4e22f7280b17a9aa148a55c2b138a6fed577914181f60557a0b0e749bfd6b94c0d014f78d', '\x6f7ec897a10e17d569e1b7e7794973b618f4c8c433626308000000094b97e432e47f27baa3b9f5fa42f253a2f9e94126d0cd940464258144f31ed80d4d523bfdb67e53903fb465face2ef0e922c3d7167427744bc7e077c3561e0f3bcee36cef8fdbac61bbe3ff589da67ab460d245d89e7ad4c48eccd10a68283ab27af334b2fc86bb927867f88270aa78a0f6470cbbcf7fad25645d0c303136e0701fcc81dce60e63a602ef94729a57cd27b75a2cd23000ff6df979858dd476ac0c0a80fc6b061f2af3a9d7db42aef5fc6949cc8cedde5c5ee593429e686d0db11259fef5a4b8b0c0');
INSERT INTO public.callgate_executions VALUES ('ex_0663875d3c624799b3aff75981', 'bf9112ddda339b38cc4bb17fbce4c639', 0, 'ac8fde4068aed06187f86a1eec28f96e', '2c06a574107f29d5771f79178501bc6c', '0d3828e523d0f1e7b2af56d4771b4b91', 'acme', 'alice', '会话-1', 'reverse', 1, 'SUCCEEDED', 1, '8d9210fd77d77510acf0fd17aebf751b', 0, 0, 0, NULL, 0, 1798282896.237457, 1798282896.237457, 1798282896.237457, 1798282897.237457, 1798282906.337457, 1798282896.240755, 1798282896.240755, 1798282896.237457, NULL, 'reverse undone', NULL, NULL, NULL, 'ex_0663875d3c500e521e19c35d1a', NULL, NULL, '\x6f7ec897a10e17d569e1b7e7794973b618f4c8c433e0916d0000000c55939f5742fe3b4f5a56e6b5050d0ff6fef650a66149d9496044522fbcb54b42a8294e804010ed4a5bc11c1966ed7abb7744b1a3e77deec330971b421298e93023fc586238efcf9024b453eb7cc374e905698f922ecf1c9023b62e7a6622427b463e1ab4ab607884113f310a418c634f5a533c7c7a4f53ef1d3a2c7e44937c04ebe5dc8dad5de11aeced1f8056c67ff5594f6f37edfeebc74aa815c94f022e918a491199551ad60abdb9511a4b8c850ecba1e75fc8d99b6e2cfe34c96d18fc0b59d74b5ff11f2e84017c952d84fb194a72cd041aa9234f5b825135162ff9ff88c3aaba7047ff78d97bce3b291672936f8b67a395592a6b9e0888838c2803042a1f10bcb4cf3f', '\x6f7ec897a10e17d569e1b7e7794973b618f4c8c433f699390000000d5521e5492116840829399bd6294eadca68854010c7e617d49bd8a11513d6b880b5b59a879c390b99495fe5cfa39d56f07edb224bbb84b7fc5ab5590740d7f7258adbfe5773a81253cd7d52bd9def54b0b7701d0cb15d07ac0e2333e01a7363cc39fb847d0914affbca19e03bf7048e5eb4292e60673f4085746c3dfa812afba7fda41212aed44d2df49b0924c92bafe8113758b5a3871b392b');
INSERT INTO public.callgate_executions VALUES ('ex_0663875d3c500e521e19c35d1a', '528f1b730d5319a5b7cba4cbb68d05f2', 0, '528f1b730d5319a5b7cba4cbb68d05f2', 'e6560053963ea4f9fdef541baf6201cf', '02f4391546b11725fdc3439f82892eb7', 'acme', 'alice', '会话-1', 'pay', 1, 'COMPENSATED', 1, 'eddea72b440527639d7b62ea51bff97f', 0, 0, 0, NULL, 0, 1798282896.233038, 1798282896.233038, 1798282896.233038, 1798282897.233038, 1798282906.3330379, 1798282896.234664, 1798282896.240755, 1798282896.233038, NULL, 'undone', NULL, NULL, NULL, NULL, 'ex_0663875d3c624799b3aff75981', 'ac8fde4068aed06187f86a1eec28f96e', '\x6f7ec897a10e17d569e1b7e7794973b618f4c8c433996a330000000a8dd6850501dc5ff02cc9ce266aa407a2bb1c89ee30643e67024bdf71a344e2390eb258195cf544e8530eb61cf6581bd6f14328fe2a7b66b766f7634bce7ce71213d05933404ec0f63507b9febb5fdc208a004e790206d12f668b33737742e47a6f6d717c85fee8f59566cfd2ffbec66681b7a351a3dfebeffff08ce54d9207de0b470f470535e92d22d0118bd6794fc7a17d844eaa9c2f130cbc18597cae6905038a34141d9d5c7b175f1ba297a9ccf2e54197e79a538ef92646c5abd62b871698f47682376899d20a164a9dc92e77e7390e2348f160', '\x6f7ec897a10e17d569e1b7e7794973b618f4c8c433aea9590000000b469f430085692ee2f15f80577a13c1e56931bccd0551cc884a1dc94c4f699bc7ac5b18efcd9a9805b13663c7b45af0b1af0f312512d7e9ce049ae9bc5b228e02181ddef73407d58fc71e977c507596394c83617e1a5abd308b9e72e0f602bc35147237076ef1a45111f9ebed4abd36537b65a738e5c925f5f95a1fe731e74c6e2ee410603c900fc81d6a91ca2b37ddbb1cb76a91d3cd692dfeb18c0cc4354f7944b87fb084d56dae29892af153f37fa7abeaa37a1e4510d9963bcaacce3bc18b6318b0948e6dee49b821');
INSERT INTO public.callgate_executions VALUES ('ex_0663875d3c76ff48a90816db66', 'ade476186ab539e13862bd2817171433', 0, 'ade476186ab539e13862bd2817171433', '7c3df7336dc3be9c134e44d910b08807', '72b843d2231e0da52ee8ffc18d6dfa7c', 'acme', 'alice', '会话-1', 'transfer', 1, 'ACCEPTED', 1, '0175b82770d99200427bab1910c8f35a', 1, 0, 0, NULL, 0, 1798282896.242799, 1798282896.242799, 1798282896.242799, 1798282897.242799, 1798282906.342799, 1798282896.245229, 1798282896.245229, 1798282896.245229, NULL, 'accepted', NULL, NULL, NULL, NULL, NULL, NULL, '\x6f7ec897a10e17d569e1b7e7794973b618f4c8c43431a50a0000000e22558354308f48a6ace105cf419f6a98964e85133007e7e363b0420dd801419f6b1a5b4c5454ed9d83043b6537f9bac0c72c1bffd6fefec5a0a9fda42cc8163bf98d4f504b880e208ddb885d2bd892d2e4f3e81e2231ad0bbf243080f7e8babf189efbfcdebce57d181d5f8ac62e4aa7658c361d8d8aa7c47439d7273f191a085783cdccc151b0b59fa23af17a209c49f86450277996849301a66dc9ea0e6d556909eb85624c4db3ec13d7ae9db380022817c34539e775aececd818072d425f28167e52f25bbc094a8f2c1801687e296c904896151876eab5981', '\x6f7ec897a10e17d569e1b7e7794973b618f4c8c4344d65750000000fa2b5f51ba1ac6af542ecd76979b1dad25afa39fe08e7a6ddbe0cc93ded3503b6b8b5fb1722076378156b13eb9f1373be448cf8256b1fe382fb6d4ea74494db8efde887e437c0facd6b04ed6fa01eca7fdea0e30688f1b627653de57bb1938af0823106bab15d785d4dedaac8a32063717f1688eab95a16da3d6e5829c1c965b53d6d71d0be8d149bc79ede');
INSERT INTO public.callgate_executions VALUES ('ex_0663875d3c991023b36d4731ad', 'a6294d50e504c374877a1b052a853bb7', 0, 'a6294d50e504c374877a1b052a853bb7', '5ae73cca365746e7b771b1c79ad1fbcd', 'fee9bcde7ad06589d755c2e95b13ffce', 'acme', 'alice', '会话-1', 'gift', 1, 'SUCCEEDED', 1, '676bcdbd53a7d6f2bcdfb9f58ea931b8', 0, 0, 0, NULL, 0, 1798282896.25319, 1798282896.25319, 1798282896.25319, 1798282897.25319, 1798282906.35319, 1798282896.255676, 1798282896.255676, 1798282896.25319, NULL, 'gift', NULL, NULL, NULL, NULL, NULL, NULL, '\x6f7ec897a10e17d569e1b7e7794973b618f4c8c434b72af90000001078d072eeee77a51601a3b004847eb4ba9a1633bf90a916caa88bc9ea6eac70bc5e5cb14c51c763738e4a708ccea3fd849fae2e0eb0c93847513f535b8c7a4decb01234baf8450996e68c5c4025a9f4809a15ad45d4c4f6af7ecc993c81c38e517435f495ac8887fa828455afdaa4b6ba5cb399d61e5a921584c406e1d9666f6cc2e26310b44263ee3e443479bdca658c6a6c6c12ca95a411f08acf388681469fa03589cc6caf2b4eb912bfc82de8230d5091fe12c29003baae5814e9bace3e89ede99245d0945302ae5b6f547425b850e9e0', '\x6f7ec897a10e17d569e1b7e7794973b618f4c8c434f1bec20000001100a908c427b8ba6584d9ac97fc56f365807d9115017349405126c0dfafaa03f04f901631725f510ee8c99ca70b8dbdefd4de272df80ae481e9d8fb12e7f3c9449ffdbe0d1494edc8c1b9308b327d00efaafb363df075f5fc2ea8951d8586fc9ce6fe6262fb2e9d0dc87dca62db22c60bb7bab487998f68ac3c8159ab06e56d35ee51f6');
INSERT INTO public.callgate_executions VALUES ('ex_0663875d3cf1cc2304841944a7', '96fd1697d0e69eb99abb923d9ffb37c0', 0, '96fd1697d0e69eb99abb923d9ffb37c0', 'd8101081d1e2f744f36c7b6d20550f0e', 'dbd6b1e915e162fccf36ca439647c287', 'acme', 'alice', '会话-1', 'pay', 1, 'SUCCEEDED', 1, 'aa19b7ce02958a9a2937df3f4ec8c11b', 0, 0, 0, NULL, 0, 1798282896.275301, 1798282896.275301, 1798282896.275301, 1798282897.275301, 1798282906.375301, 1798282896.277197, 1798282896.277197, 1798282896.275301, NULL, 'plan-1', NULL, 'pl_0663875d3cd25284d2a73678f3', 'small', NULL, NULL, 'c993e7b5e30f737f787d21316f8e9be4', '\x6f7ec897a10e17d569e1b7e7794973b618f4c8c436118a9e000000168aa0046322cde4a19523b7d8f481c014f0816f714cc3b9a9de93c99ad75396e03c0c5ae38306121fcdfab44299419751e6d41586dbe07dcbe778e29b42d655b2d6364b01f33092cbf06fe3298cd53be6183299bf65cee810116f58bd88213e7d30ec3eb8572ca7d2f482d7b1afc927866da47d286c5bf1d26501730ffae30c278a931b21abebff4069279d364d843d184fbd4cf1ca6657dbb2523422602b78bf69be0e33568cf90ab8f9bcd783f25177f77320edab8791231f9e66ac9e371f31ebacf7bd97fa981b88a0d5ce04d5a2958374787c85e39e5569d2ea9b87740c2583730609db8ea7dd', '\x6f7ec897a10e17d569e1b7e7794973b618f4c8c436379c8f00000017bbfec16ba4a4e05963a8c5513dc3b7398fa05b55c7b653aa7fb5ae9c764aa9730783853ae9f91a51fcba48c77fc288d268b887f089f3babe8618af29759a40cb8044621d8fb68e8b4bc6691cb18df5ab6ecc42b6ce859cf257b513dfe719321e39190f27299ef077a3ca749bb94632a50ff21e6709bf329626385e9a2ad6fbe5be78571de6f149def2b0735333a2a08b64d5461b2c68ccb6b6ac9c7941da64d32298b8fff523f36cbdc3558e3121964b5ff54717dc1bd0dd3121f95b2147b2ee72465b563bd535ba');
INSERT INTO public.callgate_executions VALUES ('ex_0663875d3d5960e4b1aec3e1c1', '96c239f634165f8510dc4b46dc1f0f74', 0, '96c239f634165f8510dc4b46dc1f0f74', '36643979e40dec01143df898dfa3212e', '2306b9b83a8d41bf6a54c18c24a7c573', 'acme', 'alice', '会话-1', 'pay', 1, 'PENDING', 1, 'ec5bfd35428dd4585393a505ebcae623', 1, 0, 0, NULL, 0, 1798282896.300831, 1798282896.300831, 1798282896.300831, 1798282897.300831, 1798282906.400831, NULL, 1798282896.300831, 1798282896.300831, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '\x6f7ec897a10e17d569e1b7e7794973b618f4c8c437a610b50000001b80be0abe3325ff94c9d8413807f2de7a83a8145085a23fd2afb7baf31b80db54621a5460bc372a5038979e179d0105743a6d46b6c408278cef7bfa670cdb85a2b2bb39b264f5fb114893348fba365ca6d0c4ccc232a2fda45d3ba4f3862441927a68c957224e232acf276becec591b5ece1128260ffd005db09b37895ef7f96c727debf0c14d790808b2d3271f1dab160bf0e0552f1c481997c10afcc504cc272bbc437bf1e4175381ee4968168fe9623b0ba111aa2dacf7dfb708277ef99ea136b728463d7787d0d29a148bf9224d6f81c5ac6abbbccc56', NULL);
INSERT INTO public.callgate_meta VALUES ('tallied', '0');
INSERT INTO public.callgate_meta VALUES ('data_key', 'e5d0f43eb25bb2af28dd021b5ccc238caf5d68698a7b2cf71a7226273556d582629e8453e27403f3491c4b2d8053d528b90c6aaf6094fb853b463b39195ef728');
INSERT INTO public.callgate_meta VALUES ('anchor', '0::ece95cf602da60c563928628aa9fbb66');
INSERT INTO public.callgate_meta VALUES ('head', '1:740919c2e381b56b6ca69be74e5a60c3:b418ea7b7081e15de6a0891e61e685dc');
INSERT INTO public.callgate_migrations VALUES (1);
INSERT INTO public.callgate_plans VALUES ('pl_0663875d3cd25284d2a73678f3', '1769def94e4c172fa6827910cd4bcb29', 0, 3, 'both', 'a013167c4e44a47f7233306a919d9bf3', 'acme', 'alice', '会话-1', 'waiting', 'forward', NULL, 0, 1798282896.266756, 1798282896.290873, '\x6f7ec897a10e17d569e1b7e7794973b618f4c8c43597899e000000150b8d570063f61575d3d44bbe4777961d0294e2079d8e5f419b687c6d2825e7464edd6fea6d95d3f0bbd092ea4b5d7f46b4c358a30efda7eaa052b89e20f2ed026c8d1108f92286340388ed4a497306c02ac2419b64a0406f23cd196bda7fda718fa64a03e9baff8a1f343b7c244a1dcd81b3f7c956707dfa5d7bfd267b6650d97e93de80ba2036c180ce014593b63e7b8bda4bc626bc0ce469aec694bf05cc811147b8270d8ed038c0e24b6f3aa8fb9d5549a92fbc89a2f2ac439c343b4423d8bb92cc16043c0a747eb69684fd45f3df429f0a9357c01adc88f45de8e9bba417847e44e34086b05e3e01d53c9970604a0904674e7fd7dcb907300acf2ea1b4c9eb018fb81b9ca5a9a435753b7af1d0f7c4472e6d939484813bb1509ee9cda363c3b9fc4b24daa49f', '\x6f7ec897a10e17d569e1b7e7794973b618f4c8c43709d6130000001ab9f6f8b80f322d1e852f01be9f76b41ddd03774cadb4db0a0412558cc0af95b527b409cc7f1b264ecd795e8d87ec7a307a64a5cb73');
INSERT INTO public.callgate_revisions VALUES ('15785e229833bd2799964d3b851bc463', 'ev_0663875d3bcc55b079fbb8bb23', 1798282896.200253);
INSERT INTO public.callgate_revisions VALUES ('6611ccddd5e7eecc3817d8eda2f41fa9', 'ev_0663875d3bf0af48bb15e09b50', 1798282896.208494);
INSERT INTO public.callgate_revisions VALUES ('f27e98b25a452bbfcb9ffa967421c782', 'ev_0663875d3c057addc6b6ad5321', 1798282896.214071);
INSERT INTO public.callgate_revisions VALUES ('974a3ac493d32c45ec8e6b0dfaf9f801', 'ev_0663875d3c1f4e187b5347c09f', 1798282896.220545);
INSERT INTO public.callgate_revisions VALUES ('ede4b65627bcae829d6890cb6dae0079', 'ev_0663875d3c3c6182ce3643fc2a', 1798282896.227983);
INSERT INTO public.callgate_revisions VALUES ('02f4391546b11725fdc3439f82892eb7', 'ev_0663875d3c5089c6f1b0d896f4', 1798282896.233038);
INSERT INTO public.callgate_revisions VALUES ('0d3828e523d0f1e7b2af56d4771b4b91', 'ev_0663875d3c62c04d3688922473', 1798282896.237457);
INSERT INTO public.callgate_revisions VALUES ('72b843d2231e0da52ee8ffc18d6dfa7c', 'ev_0663875d3c778ae35f71b24beb', 1798282896.242799);
INSERT INTO public.callgate_revisions VALUES ('fee9bcde7ad06589d755c2e95b13ffce', 'ev_0663875d3c99d8e600f22b3f7b', 1798282896.25319);
INSERT INTO public.callgate_revisions VALUES ('b815adab471cf5cdf57265747bee30ea', 'ev_0663875d3c99d8e600f22b3f7b 1 0', 1798282896.25319);
INSERT INTO public.callgate_revisions VALUES ('abe346541a09aac730c9b0074ec4bfed', 'ev_0663875d3cb3b4c780f5e80732', 1798282896.259013);
INSERT INTO public.callgate_revisions VALUES ('a6032d00c6f319ddcfc7606c0791cf1f', 'ev_0663875d3cc0fb5e6d56001c44', 1798282896.261784);
INSERT INTO public.callgate_revisions VALUES ('dbd6b1e915e162fccf36ca439647c287', 'ev_0663875d3cf28b893d2939c700', 1798282896.275301);
INSERT INTO public.callgate_revisions VALUES ('b7e6aba566bd5ba4dbb0c572f5322c06', 'ev_0663875d3d0c9ab8abaa235d46', 1798282896.281153);
INSERT INTO public.callgate_revisions VALUES ('2306b9b83a8d41bf6a54c18c24a7c573', 'ev_0663875d3d5a23589bfff1e8d0', 1798282896.300831);
INSERT INTO public.callgate_shares VALUES ('b815adab471cf5cdf57265747bee30ea', 'ex_0663875d3c991023b36d4731ad', '0', 4951882896.25319);
INSERT INTO public.callgate_steps VALUES ('pl_0663875d3cd25284d2a73678f3', 'large', 'forward', NULL, '\x6f7ec897a10e17d569e1b7e7794973b618f4c8c43684f1f80000001957031589d72f2dd90ffae9d0bb167aed5d7829fc3ec0a33272d84eebf5f89bd6a0326317b8717b3c33355f149695cf8fa07add135079a9f85116f4d466415d71a5ad655b2418ee6a6c42347887d2878e08f0f985fb9bc38469744612fa97c66eb5827e3bc9c881c5fbfd163381aefc808de35c5b3e1c823bf06ab82a9dd5dffe75f9846f51e4d8367f8864577aae6df6cdbb2a1e9f6c8cc4b0070f3d7a2f9092c98404d3d1f7fe250bac81491019c5a64a27053434229ba35f4319b4f2324a7bef0e356c611d2826c56a4b11fc1be9fcba79938da87f45f78cd5a77010e5fe3d599045b2098dd6bdfc6841603088b42682c78843fde3b4dd251c692d163175160fc3b168602e051ebabb30348746378a07c0bd9d2304a5b9c5e7d25f6de535282db7fc8b9cb946583d9bdd1cc9e9ce515a58db6e8a60b9a0508dff01122a94c1be3ee37db71c5253d31b7e3d00b2581c590e0ed7fc90f7d2e97fa1e33ef708f3b5b68d03039d73c8ee87b4fe9c04acd9262acec389aef5caee92045de2dc8a9b4659b352f28adabd1bde1909911642f2815188ddd9eb995ef7920c7ab67f0406016c63f62efbdf0d509c64161095a4eedb07ed7ee4924f1019c57094ce06c38908fe84aad8446d253e010855813f279606a4a04d20b8ff5baf6a63bd58057b7dbcbc5372e05d2d23b4aea3cd3680b8f8d9a49112e01eb254ab25e73d67c9e8248b13d435800ea7b022168e5a59f2333c900186748b8c5c54e38ccacee9572bb8d8c4f7894455f4d10eef3b78ec999c3bb8fc825f3dfbb3aaba9af4');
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
