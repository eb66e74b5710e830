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
INSERT INTO public.audit_events VALUES ('ev_06638573c2642e5af49fc6512b', 1798274684183598, 'succeeded', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'succeeded', NULL, 'undone', 'ex_06638573c25c6ca036f773d856', NULL, 1, 0, 1, 4675, '{"purpose":"退款","arguments":{"order":"undone","amount":50,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","budget":"passed","resource":"passed","approval":"passed","limits":"passed","switch":"passed"},"trace_id":"ffdbe4981d5ac0670e16db33587e2655","idempotency_key":"dc7f423d9b56bcd99ef714bd1a2e074a","cause":"returned"}', '8d72068e2f04860c55bd90ebfa34f89d', 1);
INSERT INTO public.audit_events VALUES ('ev_06638573c279b8a06eb1419ad9', 1798274684189112, 'claimed', 'acme', 'alice', '会话-1', 'reverse', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_06638573c278cbad886c068e98', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"reverse undone","amount":50.0,"memo":""},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","resource":"passed","limits":"passed","switch":"passed"},"trace_id":"c8a03b66a4d12aa5bbaad757aec02148","compensates":"ex_06638573c25c6ca036f773d856","idempotency_key":"7f6fec4c0b83a3cef7de36250d4bdaa0"}', '260311eedf3c344ed986ddc28d284faf', 1);
INSERT INTO public.audit_events VALUES ('ev_06638573c28a93b862e60e090a', 1798274684193427, 'compensated', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'compensated', NULL, 'undone', 'ex_06638573c25c6ca036f773d856', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"undone","amount":50,"memo":"退款"},"trace_id":"ffdbe4981d5ac0670e16db33587e2655","idempotency_key":"dc7f423d9b56bcd99ef714bd1a2e074a","compensated_by":"ex_06638573c278cbad886c068e98"}', '0a18b5dc589e0fad3c1c19ebc5c254b0', 1);
INSERT INTO public.audit_events VALUES ('ev_06638573c285f61d0316e37db4', 1798274684192246, 'succeeded', 'acme', 'alice', '会话-1', 'reverse', 1, NULL, NULL, 'succeeded', NULL, 'reverse undone', 'ex_06638573c278cbad886c068e98', NULL, 1, 0, 1, 5597, '{"purpose":"退款","arguments":{"order":"reverse undone","amount":50.0,"memo":""},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","resource":"passed","limits":"passed","switch":"passed"},"trace_id":"c8a03b66a4d12aa5bbaad757aec02148","compensates":"ex_06638573c25c6ca036f773d856","idempotency_key":"7f6fec4c0b83a3cef7de36250d4bdaa0","cause":"returned"}', '2ea9a1484a3b61c3e0114798da311951', 1);
INSERT INTO public.audit_events VALUES ('ev_06638573c19c7fa272599943f0', 1798274684132479, 'claimed', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_06638573c19b631298f95bb720', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"paid","amount":50,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","budget":"passed","resource":"passed","approval":"passed","limits":"passed","switch":"passed"},"trace_id":"aa47b7fb4895c9021356bf1676f48fb4","idempotency_key":"98e4c6c5484ceebbb99d54857e2787a6"}', 'c4e9b6d9806a62608e6f0ff8022cab93', 1);
INSERT INTO public.audit_events VALUES ('ev_06638573c1b20c0cfbe7078bcc', 1798274684137996, 'succeeded', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'succeeded', NULL, 'paid', 'ex_06638573c19b631298f95bb720', NULL, 1, 0, 1, 12980, '{"purpose":"退款","arguments":{"order":"paid","amount":50,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","budget":"passed","resource":"passed","approval":"passed","limits":"passed","switch":"passed"},"trace_id":"aa47b7fb4895c9021356bf1676f48fb4","idempotency_key":"98e4c6c5484ceebbb99d54857e2787a6","cause":"returned"}', '5dcbc22b523102364d12419f4c050a52', 1);
INSERT INTO public.audit_events VALUES ('ev_06638573c1d1b52caa08864d0d', 1798274684146101, 'claimed', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_06638573c1d0c4ac9591d35224', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"declined","amount":50,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","budget":"passed","resource":"passed","approval":"passed","limits":"passed","switch":"passed"},"trace_id":"5b0d7ea62807f40e4aad764f4138531b","idempotency_key":"948700ec2095caac162d91d5e64a5af5"}', '9f5158d7da45973060751e59d81e96fd', 1);
INSERT INTO public.audit_events VALUES ('ev_06638573c1d781c47a73f3a181', 1798274684147585, 'failed', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'failed', 'NO_FUNDS', NULL, 'ex_06638573c1d0c4ac9591d35224', NULL, 1, 0, 1, 5877, '{"purpose":"退款","arguments":{"order":"declined","amount":50,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","budget":"passed","resource":"passed","approval":"passed","limits":"passed","switch":"passed"},"trace_id":"5b0d7ea62807f40e4aad764f4138531b","idempotency_key":"948700ec2095caac162d91d5e64a5af5","cause":"declined","message":"余额不足"}', 'd8275440bc116b2aeab9298f86d55893', 1);
INSERT INTO public.audit_events VALUES ('ev_06638573c1edf269d6f3de3791', 1798274684153330, 'claimed', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_06638573c1ed1875910e1c5d73', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"unavailable","amount":50,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","budget":"passed","resource":"passed","approval":"passed","limits":"passed","switch":"passed"},"trace_id":"6216795895a72e76cad6c3d1de4d4b4f","idempotency_key":"6e2ae431c9a4418dbdedda16240c7a06"}', 'bcbdeb4a8880e9f22ee8586158e6bbd0', 1);
INSERT INTO public.audit_events VALUES ('ev_06638573c1f4014ceba4042320', 1798274684154881, 'failed', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'failed', 'UNAVAILABLE', NULL, 'ex_06638573c1ed1875910e1c5d73', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"unavailable","amount":50,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","budget":"passed","resource":"passed","approval":"passed","limits":"passed","switch":"passed"},"trace_id":"6216795895a72e76cad6c3d1de4d4b4f","idempotency_key":"6e2ae431c9a4418dbdedda16240c7a06","cause":"unavailable","message":"The system is unavailable, and nothing happened."}', '152e76da4d6c79aae58e17f09d7746f1', 1);
INSERT INTO public.audit_events VALUES ('ev_06638573c1fad7377d1b516065', 1798274684156631, 'call', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'failed', 'UNAVAILABLE', NULL, 'ex_06638573c1ed1875910e1c5d73', NULL, 1, 0, NULL, 7178, '{"purpose":"退款","arguments":{"order":"unavailable","amount":50,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","budget":"passed","resource":"passed","approval":"passed","limits":"passed","switch":"passed"},"trace_id":"6216795895a72e76cad6c3d1de4d4b4f","message":"The system is unavailable, and nothing happened."}', '9b307270f484ab623156f55d41fa3b91', 1);
INSERT INTO public.audit_events VALUES ('ev_06638573c2124af3cf30a0909c', 1798274684162634, 'claimed', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_06638573c211769e1f9f2e6025', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"lost","amount":50,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","budget":"passed","resource":"passed","approval":"passed","limits":"passed","switch":"passed"},"trace_id":"3039f57104a2ab92e78b28bd6742d978","idempotency_key":"e7385e1ecce3a54310821b3b2a434265"}', '300866dc5fd90b4b6c036ce06cbc32a9', 1);
INSERT INTO public.audit_events VALUES ('ev_06638573c221a6b5d8f0b7fe0e', 1798274684166566, 'unknown', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'unknown', 'OUTCOME_UNKNOWN', NULL, 'ex_06638573c211769e1f9f2e6025', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"lost","amount":50,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","budget":"passed","resource":"passed","approval":"passed","limits":"passed","switch":"passed"},"trace_id":"3039f57104a2ab92e78b28bd6742d978","exception":"the tool: ConnectionResetError (at release/shop.py:58 in book)","idempotency_key":"e7385e1ecce3a54310821b3b2a434265","cause":"no answer","message":"It isn''t known whether this happened. It won''t be done a second time."}', '0cb93b8d7d3f35d2917933dd63796d98', 1);
INSERT INTO public.audit_events VALUES ('ev_06638573c2307152abd0d1e993', 1798274684170353, 'call', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'unknown', 'OUTCOME_UNKNOWN', NULL, 'ex_06638573c211769e1f9f2e6025', NULL, 1, 0, NULL, 12676, '{"purpose":"退款","arguments":{"order":"lost","amount":50,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","budget":"passed","resource":"passed","approval":"passed","limits":"passed","switch":"passed"},"trace_id":"3039f57104a2ab92e78b28bd6742d978","exception":"lookup hook find: ConnectionError (at release/shop.py:65 in find)","message":"It isn''t known whether this happened. It won''t be done a second time."}', 'de94e2102aa395aecb9264e5e48b8cb9', 1);
INSERT INTO public.audit_events VALUES ('ev_06638573c241ebba5de339dfce', 1798274684174827, 'claimed', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_06638573c2411be9a79d8af8e1', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"keyed","amount":50,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","budget":"passed","resource":"passed","approval":"passed","limits":"passed","switch":"passed"},"trace_id":"d7868add028f71043f95770735508295","idempotency_key":"a0d9f8e2e78f1f734a77630c621ed409"}', '490676e5b6bfd9f1c977dd18f6213b80', 1);
INSERT INTO public.audit_events VALUES ('ev_06638573c249cb74dfd1af39d9', 1798274684176843, 'succeeded', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'succeeded', NULL, 'keyed', 'ex_06638573c2411be9a79d8af8e1', NULL, 1, 0, 1, 5524, '{"purpose":"退款","arguments":{"order":"keyed","amount":50,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","budget":"passed","resource":"passed","approval":"passed","limits":"passed","switch":"passed"},"trace_id":"d7868add028f71043f95770735508295","idempotency_key":"a0d9f8e2e78f1f734a77630c621ed409","cause":"returned"}', '5c1e42f154696f59eae4753da7359eb2', 1);
INSERT INTO public.audit_events VALUES ('ev_06638573c25d29a881eab1c5cf', 1798274684181801, 'claimed', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_06638573c25c6ca036f773d856', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"undone","amount":50,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","budget":"passed","resource":"passed","approval":"passed","limits":"passed","switch":"passed"},"trace_id":"ffdbe4981d5ac0670e16db33587e2655","idempotency_key":"dc7f423d9b56bcd99ef714bd1a2e074a"}', 'e3a3acafd51e6564d40d6de5dc30e3db', 1);
INSERT INTO public.audit_events VALUES ('ev_06638573c29d9f48c22d6686ef', 1798274684198303, 'claimed', 'acme', 'alice', '会话-1', 'transfer', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_06638573c29cde461318ef60a1', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"accepted","amount":50,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","budget":"passed","resource":"passed","limits":"passed","switch":"passed"},"trace_id":"a75245236e1a458f1b68e991f3bf2bf5","idempotency_key":"d68c7e641322d1a3e21686f1f7370cb5"}', '177300f28eee53ab73d958f1ce0e581a', 1);
INSERT INTO public.audit_events VALUES ('ev_06638573c2c4beb4cda944ac20', 1798274684208318, 'claimed', 'acme', 'alice', '会话-1', 'gift', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_06638573c2c3cc26b6cc407375', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"gift","amount":50,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","budget":"passed","resource":"passed","quota":"passed","limits":"passed","switch":"passed"},"trace_id":"b0aa5460f4e7bbcce219825cd6641beb","idempotency_key":"e7fa410f5e72eecbcbf9b3b71e1d5205"}', '270a92496b3e88596ce5984526053432', 1);
INSERT INTO public.audit_events VALUES ('ev_06638573c2e75a56504b0085b7', 1798274684217178, 'approval_requested', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'needs_approval', NULL, NULL, NULL, NULL, 1, 0, NULL, 3400, '{"purpose":"退款","arguments":{"order":"asked","amount":600,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","switch":"passed","budget":"passed","resource":"passed","approval":"needs_approval"},"trace_id":"2c7d8c4535a8585f5adf9dc72a5b10bf","asked":"approve","preview":"pay(order=\"asked\", amount=600, memo=\"退款\")\nMove money.","approval_id":"ap_06638573c2e633bdc1241df17e"}', '9f55d645c622f44d0eb0e1473d458f4f', 1);
INSERT INTO public.audit_events VALUES ('ev_06638573c31594ac8e66c15df9', 1798274684229012, 'plan_started', 'acme', 'alice', '会话-1', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'pl_06638573c314a1fec7c7960c7f', 0, 0, NULL, NULL, '{"purpose":"退款","trace_id":"0c7538b5ce9424c9ed792bf2b48775fa","plan":"both","steps":{"small":"pay","large":"pay"}}', 'dcbd41a895590d4ad4352554d57f9211', 1);
INSERT INTO public.audit_events VALUES ('ev_06638573c34063ddee22e0c716', 1798274684239971, 'claimed', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_06638573c33f89641e5897b9a9', 'pl_06638573c314a1fec7c7960c7f', 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"plan-1","amount":1,"memo":""},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","resource":"passed","approval":"passed","limits":"passed","switch":"passed"},"trace_id":"dcf8ece73d5e1d0c3c8be23d6fa79122","step":"small","idempotency_key":"25c016f2a2e4960477a47228781f1f3b"}', 'd373157e030d488b73da4761b773afe4', 1);
INSERT INTO public.audit_events VALUES ('ev_06638573c370412a0b6cf47f7f', 1798274684252225, 'approval_requested', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'needs_approval', NULL, NULL, NULL, 'pl_06638573c314a1fec7c7960c7f', 1, 0, NULL, 4542, '{"purpose":"退款","arguments":{"order":"plan-2","amount":900,"memo":""},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","switch":"passed","resource":"passed","approval":"needs_approval"},"trace_id":"119d62d6da9abc5cccfdae4b753f90a3","step":"large","asked":"approve","preview":"pay(order=\"plan-2\", amount=900, memo=\"\")\nMove money.","approval_id":"ap_06638573c36ef9b7fed4de6568"}', 'dfa280c3c58c5ab42d6cb1372e68b2ac', 1);
INSERT INTO public.audit_events VALUES ('ev_06638573c39b23b499a33c5269', 1798274684263203, 'plan_waiting', 'acme', 'alice', '会话-1', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'pl_06638573c314a1fec7c7960c7f', 0, 0, NULL, NULL, '{"purpose":"退款","plan":"both","message":"Step large is waiting for approval."}', '11d2dbcd6db26f0a3a01832d87eaebef', 1);
INSERT INTO public.audit_events VALUES ('ev_06638573c2a5f9b97b2766990a', 1798274684200441, 'accepted', 'acme', 'alice', '会话-1', 'transfer', 1, NULL, NULL, 'pending', NULL, 'accepted', 'ex_06638573c29cde461318ef60a1', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"accepted","amount":50,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","budget":"passed","resource":"passed","limits":"passed","switch":"passed"},"trace_id":"a75245236e1a458f1b68e991f3bf2bf5","idempotency_key":"d68c7e641322d1a3e21686f1f7370cb5","cause":"accepted"}', 'afd8f38298203d468977cb8e1b163be2', 1);
INSERT INTO public.audit_events VALUES ('ev_06638573c2b1ca8ead9716a6db', 1798274684203466, 'call', 'acme', 'alice', '会话-1', 'transfer', 1, NULL, NULL, 'pending', NULL, 'accepted', 'ex_06638573c29cde461318ef60a1', NULL, 1, 0, NULL, 7089, '{"purpose":"退款","arguments":{"order":"accepted","amount":50,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","budget":"passed","resource":"passed","limits":"passed","switch":"passed"},"trace_id":"a75245236e1a458f1b68e991f3bf2bf5"}', 'bf5dbec63bdca5321e9fd3e91f0503a0', 1);
INSERT INTO public.audit_events VALUES ('ev_06638573c2d3eb7d7845a69627', 1798274684212203, 'succeeded', 'acme', 'alice', '会话-1', 'gift', 1, NULL, NULL, 'succeeded', NULL, 'gift', 'ex_06638573c2c3cc26b6cc407375', NULL, 1, 0, 1, 7503, '{"purpose":"退款","arguments":{"order":"gift","amount":50,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","budget":"passed","resource":"passed","quota":"passed","limits":"passed","switch":"passed"},"trace_id":"b0aa5460f4e7bbcce219825cd6641beb","idempotency_key":"e7fa410f5e72eecbcbf9b3b71e1d5205","cause":"returned"}', '4d88666b701cde3b0a7e8be40a5a73f7', 1);
INSERT INTO public.audit_events VALUES ('ev_06638573c2fc74f780d2ed316e', 1798274684222580, 'approval_requested', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'needs_approval', NULL, NULL, NULL, NULL, 1, 0, NULL, 3273, '{"purpose":"退款","arguments":{"order":"rejected","amount":700,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","switch":"passed","budget":"passed","resource":"passed","approval":"needs_approval"},"trace_id":"641301e9e2450b88aa1e0780de68be65","asked":"approve","preview":"pay(order=\"rejected\", amount=700, memo=\"退款\")\nMove money.","approval_id":"ap_06638573c2fb88fad4140d2b7b"}', '349d158b6f8647c0693a521ba1dbd2eb', 1);
INSERT INTO public.audit_events VALUES ('ev_06638573c306c8eb6e19ace658', 1798274684225224, 'approval_rejected', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, 0, NULL, NULL, '{"purpose":"退款","arguments":{"order":"rejected","amount":700,"memo":"退款"},"trace_id":"641301e9e2450b88aa1e0780de68be65","note":"太多了","by":"王经理","approver":"王经理","was":"pending","approval_id":"ap_06638573c2fb88fad4140d2b7b"}', '893366b9740765551c5cdbb57feb92c5', 1);
INSERT INTO public.audit_events VALUES ('ev_06638573c34f6a9bb41458ee72', 1798274684243818, 'succeeded', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'succeeded', NULL, 'plan-1', 'ex_06638573c33f89641e5897b9a9', 'pl_06638573c314a1fec7c7960c7f', 1, 0, 1, 7763, '{"purpose":"退款","arguments":{"order":"plan-1","amount":1,"memo":""},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","resource":"passed","approval":"passed","limits":"passed","switch":"passed"},"trace_id":"dcf8ece73d5e1d0c3c8be23d6fa79122","step":"small","idempotency_key":"25c016f2a2e4960477a47228781f1f3b","cause":"returned"}', 'ba4c0c0901b8358df4b897f34116ce76', 1);
INSERT INTO public.audit_events VALUES ('ev_06638573c3b3f5fe9191d5e943', 1798274684269557, 'disabled', 'acme', '王经理', NULL, 'retired', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, 0, NULL, NULL, '{"by":"王经理","note":"It is retired.","scope":{"tenant":null,"writes_only":false}}', '5707ceee3d00bffe0c8c43c36f96621d', 1);
INSERT INTO public.audit_events VALUES ('ev_06638573c3bc0c8b8f3128c62f', 1798274684271628, 'key_created', 'acme', 'alice', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, 0, NULL, NULL, '{"key_id":"key_06638573c3bbc153cf49e0c7ed","permissions":["pay"],"roles":[]}', '72d84cd4231cd086b43e7227177ded37', 1);
INSERT INTO public.audit_events VALUES ('ev_06638573c3d43859026ae9514f', 1798274684277816, 'claimed', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_06638573c3d364360ea9140dd8', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"running","amount":50,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","budget":"passed","resource":"passed","approval":"passed","limits":"passed","switch":"passed"},"trace_id":"5f6e5fef15fff73e7ecd3990d40397c9","idempotency_key":"5975c0e467b82ef6a700749a5a2fbebb"}', '317097f305f073c0b8522476b04f97b5', 1);
INSERT INTO public.callgate_api_keys VALUES ('key_06638573c3bbc153cf49e0c7ed', '20594d1fd47a92d51c161b4b4684ab87', 'acme', 'alice', '{"permissions":["pay"],"roles":[],"name":null,"attributes":{}}', 1798274684.272646, NULL, NULL);
INSERT INTO public.callgate_approvals VALUES ('ap_06638573c2e633bdc1241df17e', 0, '9f765fe4d50246c628b1e76dcc841ad0', '563c225eaab5fc28ad6536e5dc356c79', '39be1cb83cc50929fe331261179cbbbf', '8d14b78f14bd037b630fa76b52cd28ec', 'acme', 'alice', '会话-1', 'pay', 1, 'pending', 0, 'approve', 3153600000, 1798274684.218443, 4951874684.218443, 1798274684.218443, NULL, NULL, NULL, NULL, NULL, '\xbf5ad40f2e717149641dd41245f0ce5818f4c14c3155530600000012fafa85060a82297972b25289830ebb61400c37a26dcd87de79bb5bca82e631eaffb442fcae1c8bcf2329227bb33aa2a61de1b734b5050281487e405f67fd1b38f39f6b7187c88fb09642401163afbfa7c4d013275d5bcd9402a25f42f6f7f0d4c926874027396ebd130eb4f70b06a794c9b65d9b5d50d671e0200ccf1ffc62eeee59c9e4c5148554cf195256843ea1537b82985268149aaee4968fb0eb9fa8e9b67814f086c5e6db2f81d2ba4a2068ffc8460c8a3792044f0ab82bbdaad3c13caaa1c56380889dfa8a28f5765024852420e699cc9a22bd4020ad28c08d3149aad52e2c4aafce54d6392d80c5fe90aea2aecc5731237fb79cce41d47510acf39e8be2f8a6068720520a484d1a767e', NULL);
INSERT INTO public.callgate_approvals VALUES ('ap_06638573c2fb88fad4140d2b7b', 1, '9f765fe4d50246c628b1e76dcc841ad0', '41200a4a8a1db724ea7151bff3da6b9f', '89ce72f4adc5563cb15c3e61db8829dc', '3d9d0e80da01295741b5e7987b21a5dc', 'acme', 'alice', '会话-1', 'pay', 1, 'rejected', 0, 'approve', 3153600000, 1798274684.2237, 4951874684.226187, 1798274684.226187, '王经理', 1798274684.226187, NULL, NULL, NULL, '\xbf5ad40f2e717149641dd41245f0ce5818f4c14c31a8614b0000001361dec8d76081f73562be533b02de238b750e4e89a8c57ce18166aedeed1d3647cb6afb4d6e619aba28436e43aa6bd68aea5633287ddfab000e2d2ad4cadeba60cd479a0288695fb000726209632e83c87926a7dcd6f0a237496c27a5e3440c9710d2eb6be745030cd9f1be295d72895352c31e03ee0352f13d70424d4cace1860b2f767fc04dafbc825cf7ebfffdbeec14516e1cc7df971a297595adec90ce95c8f68e9c8958a17d4c8eeea951c3b6475e2798c6ea52a3608b1e54e681d8bd6ecb8c27a33a3c29860863cbac664a0691331e8b5b5f01aafc9ad96558aa833bdd773b163b240b0ad99577c1ec5d04255cd89dfcc64b9a786e40ed60356aa52ae19f04cb2fea054c80b547ae68e093c9d9f34b73fa19ddee', '\xbf5ad40f2e717149641dd41245f0ce5818f4c14c31ceb25100000014c48cd7e519d0fd37ad14fa3abcea641d884e1af51c40bef3d504aa');
INSERT INTO public.callgate_approvals VALUES ('ap_06638573c36ef9b7fed4de6568', 0, '9f765fe4d50246c628b1e76dcc841ad0', 'a09bc14e65b390a8ffbac3cb70ee298f', '34446b6feac305464b8e3f0b93198a8b', '13b8ebcbfa205ef4cd3beabe2a413051', 'acme', 'alice', '会话-1', 'pay', 1, 'pending', 0, 'approve', 3153600000, 1798274684.25326, 4951874684.25326, 1798274684.25326, NULL, NULL, NULL, 'pl_06638573c314a1fec7c7960c7f', 'large', '\xbf5ad40f2e717149641dd41245f0ce5818f4c14c336b80de00000018dd84ab2a3fd2e59f755106e7f695166ce6b361fede90f49c5dac194d5a5798e54ec3720c37f759594f83fc5a31b3096128d99761f2c1707550fe50309e160b46e70611330bff04bc7bf9a6502963d8ac395338c6e2bf4f6d4304fdca9fa4541ebdb796d19a95333efab893c0d50e631c6957bc68da59b6973a930b7c3b6868adda937dfa10c483a5e7000b4586a34cddf6145b83a2230e6f0ac597c63ee50381437ae21cac1e32641413a66c5a3dd16d802cfad4f8b610e5848a4c401b4100071e563363d539825752eec340ee4622d38fce18687f575161820092f0081230351e417e2b63f2c395df6627001f4f8ff18908acfd067e3c050eb3ef10ca47447c5bd3acff4925dff675936571ee5584d2f6869d7cd5b66f61c3a310c7e90d67af', NULL);
INSERT INTO public.callgate_audit_links VALUES (1, 33, 'ef2c8a516c86126e9a496af0b2f298ce');
INSERT INTO public.callgate_controls VALUES ('["retired",null,null,false,true]', 'switch', '{"tool":"retired","system":null,"tenant":null,"writes_only":false,"admin":true,"by":"王经理","reason":"It is retired.","at":1798274684.2694554}');
INSERT INTO public.callgate_executions VALUES ('ex_06638573c19b631298f95bb720', '6d05c1b7929782e7b53d81ba2851c2ef', 0, '6d05c1b7929782e7b53d81ba2851c2ef', '0bc539d1400f87a0cb845a8ddbf1ed1e', 'd63c67799e57d1955f5e1c9f6aa94e7d', 'acme', 'alice', '会话-1', 'pay', 1, 'SUCCEEDED', 1, '98e4c6c5484ceebbb99d54857e2787a6', 0, 0, 0, NULL, 0, 1798274684.134513, 1798274684.134513, 1798274684.134513, 1798274685.134513, 1798274694.2345128, 1798274684.139941, 1798274684.139941, 1798274684.134513, NULL, 'paid', NULL, NULL, NULL, NULL, NULL, '6f58f79bbf94b79a6e58ab3bf3c63934', '\xbf5ad40f2e717149641dd41245f0ce5818f4c14c2c492757000000003b38d5ef57ae2966c98343fd9353620a920ef04379a9121335e1c28b622ada47955e49cd65a03420db8320d40c5d5d739819dd73b0cd7ce8ed32339f035e153bc92b071051e4c81e40f071219673108b5942577be1360685277e10ffe9f1342b5335f6b39af1579ff4284d75e8fbec4542ba2c957d26c707f4c899c5c3422828f66a2bdfcd919373c9c43f5389cff68688ce04c913473fb953d39f4e97820031f0abb42810c08713d7df010c93c7e976dc76ac7d5b802dc67a29ea17c5c88d97aca7306658e7a8f8ce5e0f03c6a8254199bd', '\xbf5ad40f2e717149641dd41245f0ce5818f4c14c2c9ab6f000000001c5f15f255fb3ee98fa518bb45023760a52ceaa7466e05ff1ac6409a3d026beb34da3ab3890aa97d9c3ade776764c50d81a039c7ddfec8ff3b69758d0626bd286c69789a8f72967c3638e79064d49b84302c65a9f33b2212451951b44cb86fe635f44b2f97baefdd3cd7a354321fdbc9c9a8ee0c026ac21e08ad4cb277f8d565800ca218ef9dd57a4eb97579394c8dc3ad1e63bac4a471c3d60c75c649431415cbc1a57e54ce4987815c829174e75153b644687a6d79add872d89ab0c41b3257814bee1e951ab6d4b0fbe44b05a77a514bfbb2a53b9a76fd83d44afd72e817c748d548d5b3fa6665ef91d87b5b285157cc60ac7974f33c01b2da4ed0f846cfbf1126a3ef3b7449de15be576738591');
INSERT INTO public.callgate_executions VALUES ('ex_06638573c1d0c4ac9591d35224', 'a3056b68fc3cd1bd67a2de8023e32dd4', 0, 'a3056b68fc3cd1bd67a2de8023e32dd4', '17a9779cd78a98576dd81d90d2aefde6', '31544a871a69f03be265b8c7f807433b', 'acme', 'alice', '会话-1', 'pay', 1, 'FAILED_FINAL', 1, '948700ec2095caac162d91d5e64a5af5', 0, 0, 0, NULL, 0, 1798274684.146782, 1798274684.146782, 1798274684.146782, 1798274685.146782, 1798274694.2467818, 1798274684.148687, 1798274684.148687, 1798274684.146782, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '\xbf5ad40f2e717149641dd41245f0ce5818f4c14c2d18a055000000028651ec532b49fc0e687cc56d05c7ed03c719b6cc25b4919a657af3036b9c0ce7361cb6ca943dc2efbe407f5bb13fb215d85493ca8abe2393de6e90176c24d4d8aba83f86fa2018e83364af5340983ba4638c4fb7584a7ac9ea864f4b766d7baa3f80313a2588e37df8b8bf24c292eb2e526be62a4c98a44fb57aa7008b48b7a20f0def5e15d966132b5f20049ec2538456bb2db65b1fc9dc4edc324ad5d387d10b76a3049e4394ccd7ad6f713ddc5fe1ccaf896fed1e979aaa314cffd9a942b993ef0d9f8783cdbd7005d88aace102e7d41be3d2106b848d83e2', '\xbf5ad40f2e717149641dd41245f0ce5818f4c14c2d301c1e00000003fc2f3cff81c105fccf5a1b16970ca7b07c9258715cdeb270f7ca2dff14a5371b3be43be82ee4198b195091d621dd0d990f7394d92be805d5e5e46a2516a190db195a5b38df909e1232c6bb65b2895be6f579e81928e0e04c7a64e06573f98f6a22a1270501acc3788b164325e60d9b3c469cdb6ace23e9573fbb9e50ee38149d891bfa2541206813092daf7b4c27f5a176bf321fb829a38c3906809cfa177fb581d66b');
INSERT INTO public.callgate_executions VALUES ('ex_06638573c1ed1875910e1c5d73', 'ea248af43a7435717eae79d647cc6136', 0, 'ea248af43a7435717eae79d647cc6136', 'd660a6ddb3e5aac916f9758003f38f7f', '99d7bf9e9da2350f5cd7fb6140c2e0e7', 'acme', 'alice', '会话-1', 'pay', 1, 'FAILED_RETRYABLE', 1, '6e2ae431c9a4418dbdedda16240c7a06', 0, 0, 0, NULL, 0, 1798274684.153996, 1798274684.153996, 1798274684.153996, 1798274685.153996, 1798274694.253996, 1798274684.155892, 1798274684.155892, 1798274684.153996, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '\xbf5ad40f2e717149641dd41245f0ce5818f4c14c2d874e0800000004452f624a30b477ce84579e8e88b798a1510ceb14675fd259c056e5d1896a5f64074674579d789be963133fd7615c3ca6caf0fad7cc41e1419f3e069b0b4448d3fe44913e94c4dd36cd60b704846030208c617b6fd6a2cc2cc0b4692c786cbd90ed8184c09d4ede350331cde520dc80180e660ba23e0c13f058ddd9d6af2c985566305299fb28bca08da0144008741201943c806db7055b8163a1cbb2be869d1270857176927fdcab52440cff646fd5d69c60c0032fac83ec295cdde433e380d7bd0b988bc7b4a84eb68f3697dd0251013e8dde69a058441ac3fe917579d9a389', '\xbf5ad40f2e717149641dd41245f0ce5818f4c14c2d9e6dce00000005db51fd9f1343dc87bbeff08fd92e1d75b70ff9102cef4ad5021d77e65a89448244b19b4e6d009581553db721f565a72d65ba2e643f9a4387cd8a45d873a569adfad911d89ae10a15150e8e0be9ed84391e010c7be5606c7ab2d00cbb204d62db6898099cc645a7c60631a576a09f9aa5e24dc63c38b7241a1c98ae45e4af6e70c7ee7163d5c6b2493ecadf6f4c31b0a4e0855e3a2fffad94d2e80e7bef1a650d84f58df7d1741cf66dcd95bb7f8e358fc37293ba77a8be6db7ac02961e61a2eda6bdcc8fe1f3ce564c79ec0517ff90135c63ca8b8c9b37');
INSERT INTO public.callgate_executions VALUES ('ex_06638573c211769e1f9f2e6025', 'dc81d039372570aac1ffb63ee7293c74', 0, 'dc81d039372570aac1ffb63ee7293c74', '117d1da7508ddee119665762ab5c392e', '0442b34f1fe3aeab1e169131d6276265', 'acme', 'alice', '会话-1', 'pay', 1, 'UNKNOWN', 1, 'e7385e1ecce3a54310821b3b2a434265', 1, 0, 1, NULL, 0, 1798274684.163902, 1798274684.163902, 1798274684.163902, 1798274685.163902, 1798274694.263902, 1798274684.167949, 1798274684.167949, 1798274684.167949, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '\xbf5ad40f2e717149641dd41245f0ce5818f4c14c2e1563bb000000064c9171470d643bcd53dd197a28014fc4a35074f7118a997b0ff11ecf5c65777ac06d4e334d23aebe37a229fba7962da9ef3a82c0bb8885b4e5a69a444c0b49c137efb4c7b0e45a73096976f9d9cbf759ec31bc5a1ef9c82d7412f2a54abe36682e15115bc66f3baa07569449be344e8e43f370754f4a186f2a59b0500b1ffca6e175ea3778eb26767cac0256342bf0732f4615b95737b8e7602721ed82c74adc5116dae9af25c44931f71d28e2adc19b70efc33866712fa3a2a7374f60486511ca601ae9fd629fe7b85593898decfdbf8829', '\xbf5ad40f2e717149641dd41245f0ce5818f4c14c2e51381e0000000774403c977a81215407797e69af90bac668ae6da1fe18c4eefc6c896ec1b29e7017c0948f92de37d241cc0a3044ab13508c0abd222b40ac0e83309d1461e7eaacfb61bf34d7aa0b5323c058591d222d498737451bf46fcc96f446bc276666634d6ddeff4bf09c7b6cf3c191cdf1bab4e5af1ebed2611465e380a99998f1ba3bf3af05ef9e6995b75bb79be2f93dcebf006c96d7c990719500874f00ea1af78e3e0b9289d302957672cf1e7a085fd468ee2fac78826a0c674a5bd6953f1b8f2201ca804cd8f8dab745219754527e6b2b032ab43ab70963f7208df7322b64774d8f991cd50c79a2bf3abdc5631642d27ee1366f8195ce2a635934d15dd9a5a3aa1d9f4fdaa1db58c7200652ce274c128166a80ddcc8cf64b4c1f3abbbd992a64c1c8de142048d131ade1cca035ad6af65a390d18a5a9aa915af6817c0901a65d39296feb6a3f3ada6');
INSERT INTO public.callgate_executions VALUES ('ex_06638573c2411be9a79d8af8e1', '9b72e58971255bd48fda9b5ab6100450', 0, 'aa24ecfcfd6e248572c42adc51165c5c', '962a49855d8512f4ea00942a1ce637db', '5dd812c896a405235389eae922aea103', 'acme', 'alice', '会话-1', 'pay', 1, 'SUCCEEDED', 1, 'a0d9f8e2e78f1f734a77630c621ed409', 0, 0, 0, NULL, 0, 1798274684.175493, 1798274684.175493, 1798274684.175493, 1798274685.175493, 1798274694.275493, 1798274684.178029, 1798274684.178029, 1798274684.175493, NULL, 'keyed', NULL, NULL, NULL, NULL, NULL, '3ad8d0bd85d3842d1c9510adb299abab', '\xbf5ad40f2e717149641dd41245f0ce5818f4c14c2ecf7a000000000884b3dc8dd2a3db78d229bdc2b354107cff77e6c901b9980d15dd4c82bdc2e571ff28f767672237ce9a033ecbeb6c1da42f7aa3abb77fa6d64251e58ec0b379c9acb93c691070a5525f27554689b71d9eac501dee70435307256fc592dbbc93602ff30d7ea965a7952211d01af5f09dfd34ee69175dbafbd22e8039cadeb9487b069aa2b87df935fa06680fe0981b0b9920f3d528f30e17ac706eec5ee1ee103b561f4e81afec73f5ffc03715b3e0c39c9fb1c798d448c5d0c1db43415034bfc052daab7a8fd19c430e096b3bbb371fdf2bd90fae', '\xbf5ad40f2e717149641dd41245f0ce5818f4c14c2eec2102000000093aedc67fbb060ed11e8df68625213fbb7ab99a7c16fad6f23bf7f5625d8eddf1e83214253533f27df4068e1d622a931e25458f16461baed69dcd3bae9b8907c841e60fe17dbcbd5878b7c4ac169dbdf67461247fedaab7c40a4b586d563737c7cebb534719c16443b5544b75928baa1eeb20f529465c0c302dfca6544a3768356f9068c346ad57accdd153f6abde39a32a5746a38fce21c9eb62d8059e06eeda688d9c124d36e1fe6a00ecd1b96ad844fdb595d9a8db12ec0d6092596f22cc8d1f516b66dacffdc9c3c7852c3793507b93e068bfff873612d2b98286dc4b1d2caaebf734ed10f63d2a91b4cbbdb1f3dbd6cf0328a60cc23e149fdf69370bb8a170fa89374789e63abf10aab7929f804ea1');
INSERT INTO public.callgate_executions VALUES ('ex_06638573c278cbad886c068e98', '6ed4d2e242272773987643f5e1220e16', 0, '676e74d303e4771a89032a4a9cc01507', '60bccade307e2256da903eec635be932', 'cdbe75b7b624e2f12b51d934dc23088c', 'acme', 'alice', '会话-1', 'reverse', 1, 'SUCCEEDED', 1, '7f6fec4c0b83a3cef7de36250d4bdaa0', 0, 0, 0, NULL, 0, 1798274684.190499, 1798274684.190499, 1798274684.190499, 1798274685.190499, 1798274694.290499, 1798274684.195186, 1798274684.195186, 1798274684.190499, NULL, 'reverse undone', NULL, NULL, NULL, 'ex_06638573c25c6ca036f773d856', NULL, NULL, '\xbf5ad40f2e717149641dd41245f0ce5818f4c14c2fa8eff00000000c0d05036161d8dc25fb95805eea33112fbdb9221c848a571ffa1a745cc71d80835c66a407db51db89b4dc338cad9d99ed00b39164604f820e51699b20d97b80e04563e190b745a935cfd049b8784d6a4b3483eef499443592df4bb590b55ae438ce8b57b8cdf6a5ea46d551221125199e0fbf6862fb0369ad8c950e3f773e372f3a16adbf882efd4d343858ba4ca1614be6f5bcb884ccec02fa088b9348cca48dd667f857effa7c5d1a2345eef0b74a2f72b99f3e370eb0cf0f85adc9a1021b851414e28718cfffa854ebfd4739fafe606e887c54ab1f7fac81bbf2f02829c76cb8016e6f4ff12d9e4b25fcc117fce74df64c814b0b50d062f624020e3f791fe4b2e9255ccad9', '\xbf5ad40f2e717149641dd41245f0ce5818f4c14c2fd52fde0000000ddade437c7800d877d31c57681908d2b9353657df4ec711151e2e1a73522515b7275625ef7440dca1773805abe2c064409300d41bb99d998e395bcb478084044683078de8c8199df4d60727c234f9c68d226b137094cde417a24c0d9bd3a8164adbc649ae2bc3764fd653e7c6dc4c156eaab9ad3a81e33da803897bc4126a26b8f15e8908780647db203a667b7ef60e2eb5df176f46accd1c0d3f57f7457c0efbe4e27c1b5422ca0a52cc886e1a2142427ef33dc6413713e43e9095e71d1c2fb6d2272e95ad81ef08b60d01b019d1962ac8d5d82f38e788ed46b6b276d359d0a73b8e7c');
INSERT INTO public.callgate_executions VALUES ('ex_06638573c3d364360ea9140dd8', '91deede592d51039bf6b08bc4ceef4a5', 0, '91deede592d51039bf6b08bc4ceef4a5', '3dd4412e076af1b92d4607e4e661edee', '926c610640ec83e1de19c6d71f4a5a83', 'acme', 'alice', '会话-1', 'pay', 1, 'PENDING', 1, '5975c0e467b82ef6a700749a5a2fbebb', 1, 0, 0, NULL, 0, 1798274684.278614, 1798274684.278614, 1798274684.278614, 1798274685.278614, 1798274694.378614, NULL, 1798274684.278614, 1798274684.278614, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '\xbf5ad40f2e717149641dd41245f0ce5818f4c14c34f2d0850000001bc61a71f64fe192de7b321d65d346da907d23ad799fb4cae9f3f15bc90791e8450910e03bbec0da544add22b6fb61ff6be1fd23fec2cd00ce81e1d3f9ccc5e9f64c97ed6ec1e5aa9d555aad6cef6eb09ba6e44377b2e42e39e895440084756d64d42725904d9f45913243ab3d03055dbab3021fbd007af1c67a4d44447acf2d7fab20b727d872e3d6130adcb6caba3678440043236539562292884f5f7678f2be8efadec69a9ca8d1fe1361329c5edd2b5b7b39a0276e13c84ca3a74bde87acb019c4d050750018126eed47abbfdc61f8c915baf042cf7e4a', NULL);
INSERT INTO public.callgate_executions VALUES ('ex_06638573c25c6ca036f773d856', '34f616d875654af1a5632d9d3f77ab19', 0, '34f616d875654af1a5632d9d3f77ab19', '069db5e73e5a541d40e7da40d580b6ed', '5a04422e6fa70bc2c6a4d237cb012340', 'acme', 'alice', '会话-1', 'pay', 1, 'COMPENSATED', 1, 'dc7f423d9b56bcd99ef714bd1a2e074a', 0, 0, 0, NULL, 0, 1798274684.182392, 1798274684.182392, 1798274684.182392, 1798274685.182392, 1798274694.2823918, 1798274684.184277, 1798274684.195186, 1798274684.182392, NULL, 'undone', NULL, NULL, NULL, NULL, 'ex_06638573c278cbad886c068e98', '676e74d303e4771a89032a4a9cc01507', '\xbf5ad40f2e717149641dd41245f0ce5818f4c14c2f3a05580000000a92b73ba44ac2f74fbcc63fb0a5f1c3ce2c39cbdf50dadff4b8af82d1d804c6d7a5a458cfbecab86b9d63f5967f0b1ef1ea26a494911a22324c38aa449f16f6c24a36f24f740b8a9767c2e067de48dbebb873020c6a3d5f227f86f48eaf3f543e93dccdb91a3587caa0843700931cbfb9917e0e42b651d71bb7ba187f54ee2c40b42c1c324373948dc1b5d6e1dde08e51b37fb0068760d96659d35eef8e9013c534d4a43bdb482292c6fdd27c9571f4257d90c9226ba0a3e4adb3d016af00431ebe0816ef46f22e8afaf2f7faf742f8c511d2c2552332', '\xbf5ad40f2e717149641dd41245f0ce5818f4c14c2f535fa50000000b51eafa5b9c5e5b5c1007b3b009fe5200301e634ca7a5b8a1e89c46f47db1271b11ec7645184d829b4f25b2a4bdc91aa79c558a6906a3e93948153047563fd75cfee8cedfa4dd53923c9f6091afe14db9de1a11727f111ea16213823128b1514879941027e9a171a9f951566abe523a1a4a050a6b1292d7deebc65f8263df594015bd65883330d837be1014d5055c22197a9004cf1f5973c51544bc8339383af2bd9785909b11df3ea8a3469c222d8720dd856f287bfb2622c335e4a5a5e5283bb7760845f9ad2b830a66773b6c5f0c21dfcd8badaae55ad1147c1b1d5a550a2cc7ad0e17c418a1a4b9f29dc661af20ad0d971f34ab991212f69675f92da70bd0ddb3547bd4d8748c09a1a6bbc25f66b117e5b93f');
INSERT INTO public.callgate_executions VALUES ('ex_06638573c29cde461318ef60a1', 'd933315a1f29e53789c4610d1156db3e', 0, 'd933315a1f29e53789c4610d1156db3e', '2d64a9ad8f1e0c335cab56f113aef672', '0c80c45814a4e501fcd479ece67bce32', 'acme', 'alice', '会话-1', 'transfer', 1, 'ACCEPTED', 1, 'd68c7e641322d1a3e21686f1f7370cb5', 1, 0, 0, NULL, 0, 1798274684.198966, 1798274684.198966, 1798274684.198966, 1798274685.198966, 1798274694.298966, 1798274684.201467, 1798274684.201467, 1798274684.201467, NULL, 'accepted', NULL, NULL, NULL, NULL, NULL, NULL, '\xbf5ad40f2e717149641dd41245f0ce5818f4c14c3035c5130000000eb9b4a82183b0ff3de70e9525dc6bc472dee79e5c696d732d42c3f8317a6ac95c467f9b9d66b398ba76aa229e60160105a42cc2d333bf47367d1516b16408f173d25a793dfbf04ed8960732468a4a263d41a88fbb008da7700c063040275f82176178d54bc37f52f0b2ef4b85bd1d1efd5441f0cda4b141012578aa4dc0e03c049baa63c5c33e88164eb64802813c2721802542ec315b325f9bdb16ba0d3fce56b3f6e729717d6b93fb6cd0c104498ba46d450fa6f4c5440b137de595ddc5895dec979f92b04b9a7de9ac264e457d360e9aca05325b761b545653', '\xbf5ad40f2e717149641dd41245f0ce5818f4c14c3056b33a0000000f2340a25a86aa9df7727a40821ae966d2ec6b1865d19b49b97d0da6063af6bb287162619f82667dce9ae1538da709086374a194529b281a64ddf2421041e89536d0716b6e47196a27132d0d4962df70c5a5c364db595eaa2e5c85086d22cb5e4f532ddb86f505872611094fb5ff7c56b090549a25347da3b95387b03728ae05e5e7c5e6896728079a3eb40b54fcac3610a24a8471f585c48d53d3f9d40a55bd22395d2788a9c346942d55beaccb2dc435d317d9c7699319d57ebc3c1827b7ab46d8190a74dfd71b8d511c7edacecba44223966b6b20');
INSERT INTO public.callgate_executions VALUES ('ex_06638573c2c3cc26b6cc407375', '52cbd8d4afd17fa014a4f2fc3f8514b2', 0, '52cbd8d4afd17fa014a4f2fc3f8514b2', '2a56564fc33af63e0feac39dec863908', 'a3e75d7b85017514122358b962e6d666', 'acme', 'alice', '会话-1', 'gift', 1, 'SUCCEEDED', 1, 'e7fa410f5e72eecbcbf9b3b71e1d5205', 0, 0, 0, NULL, 0, 1798274684.210352, 1798274684.210352, 1798274684.210352, 1798274685.210352, 1798274694.3103518, 1798274684.213152, 1798274684.213152, 1798274684.210352, NULL, 'gift', NULL, NULL, NULL, NULL, NULL, NULL, '\xbf5ad40f2e717149641dd41245f0ce5818f4c14c30ce6f4100000010fb5a19c7f15bda03e8082acb45fc0b38d84fce8ceab5845c92a7d475bba359f0444efaf4e954b7de76c159be35f1570ec244f77155c3248359414be9b3abe0eef15354102b08fff44ce541c65dc3fe7d6a829d1f722e7a04fe343b9e1efc0be178123a09fcd69a3d5300027f315dcac6e931b7078a278ccc10b2a74e58e995b52d38ceedd29195433a8d2055af207ae8fbb9c85ecd32886ea8cb6c4260d6194b1117159a86a80d06cbd7e5b2f782dd7aa84ce7e5d7ca0577ad2eff646e4abaddd07f575a410b09a73050e93dc4865da6656a', '\xbf5ad40f2e717149641dd41245f0ce5818f4c14c3108f5d0000000119402826412a4c3d9f0d6f5958604e749d8fa681c9715317091b30c47c719203ec0b0c6d6980cb2e4e9e446e2b7acff796930abf33be3d1890f6b2f1af2ce6527b60b7dcbd4e643e822f8328d9231db670606f5184f50ed65f672aebc80b570d08f0dd0b667f3a601da62808de71767788ca49454e8748430c71c6d82fa9b2be43d6496e1eea62e51dc55cf03d6354d24e47b0809c94fe25deef2d00aaf1032fa2194a64ed66d69ca97f56a132e5352c934725b594a9084026f57af1204680b4884c26a46d0ae0a873e23f6ff07');
INSERT INTO public.callgate_executions VALUES ('ex_06638573c33f89641e5897b9a9', '2129f1adac0b29765e4d802c3c3300d8', 0, '2129f1adac0b29765e4d802c3c3300d8', '16a1d641c77f183a595ae2167e708975', 'fab4e294798adb7e96af3dfd0c5f9dec', 'acme', 'alice', '会话-1', 'pay', 1, 'SUCCEEDED', 1, '25c016f2a2e4960477a47228781f1f3b', 0, 0, 0, NULL, 0, 1798274684.241986, 1798274684.241986, 1798274684.241986, 1798274685.241986, 1798274694.341986, 1798274684.245191, 1798274684.245191, 1798274684.241986, NULL, 'plan-1', NULL, 'pl_06638573c314a1fec7c7960c7f', 'small', NULL, NULL, 'ac557428c26fff4316e8713517587246', '\xbf5ad40f2e717149641dd41245f0ce5818f4c14c32b1558100000016f384f533a021d3f3ea32cb9b05fa87490fac6e3702bab53d64cdc1dc0c1a72d6e944a42aff3aa40361547ce6faff68b26a46dfd5b0d7fde6438670c04ef6ac2814a16b79db1935cac80b37e9f6a0d43fb60f363e16cf8698c8fdda387889c8add3269c93940d56f079aad14334df331cdd6b7760affd4bdcf2cc6f2476f838f3d81032bbc7604c760713898c537fcb6dc8ba86b260c7b79edde1ff5362507473bb4cf12c146bee253141d81130070ff04141507379304a6e4479e5d01dae502c97459dd6e59dac393db9090d8d40fa49875a12839c372c221cea982406df202b8b3b68983c40979a', '\xbf5ad40f2e717149641dd41245f0ce5818f4c14c32e981af00000017093cd92a2162fbdbb50a33c816e64be7479a78f3e171f637bf85745e2e9c42a0935244ddf3b75f8a755d62ae5e0ba9bba2a977a856e4f97d8ffb5d5c967d6f5f6801626b13dfd47bca6d4ae6e2af34466829baebd1028023e6eb2ec14d30eda3692fc80b2327a6e13643ae74abe7793f2ccadf3ba48387021b44dab67176824a5abf5a55bbea354f1aedd5e348bc394a12622ee5981a4857500f2cd255fb9164d12ff1bde14e626155e1be4441f59d1dd041946ae1852ed5648c819416388c98bda752a9e024098a8d42124809e22510f18d95ea4b13a4449ea818baddddf440dfce1943bf6ffb0c70c6770d82a108651e6ba20e3ed7401676b487331007847845d9738493fbf30e7c177bdca0b2d444751d');
INSERT INTO public.callgate_meta VALUES ('tallied', '0');
INSERT INTO public.callgate_meta VALUES ('data_key', '37e381d948e3a651c7dccdbea4cea27fdf02f7ad6e6f6f5c5d12fe55d0c607459d9f0774ecb67256201436ee2c8a52392b487025a7677a620f3a981aa21189ac');
INSERT INTO public.callgate_meta VALUES ('anchor', '0::1c2466b917fa1a80d97b86f932c2e807');
INSERT INTO public.callgate_meta VALUES ('head', '1:ef2c8a516c86126e9a496af0b2f298ce:6ed1fadfc3f642e5d9b2125a22bb9437');
INSERT INTO public.callgate_migrations VALUES (1);
INSERT INTO public.callgate_plans VALUES ('pl_06638573c314a1fec7c7960c7f', '00990a7d3810f0aef672b662624f36cc', 0, 3, 'both', 'a3105a5436db69b16f26dc9868e1ed2f', 'acme', 'alice', '会话-1', 'waiting', 'forward', NULL, 0, 1798274684.230264, 1798274684.264156, '\xbf5ad40f2e717149641dd41245f0ce5818f4c14c320a1cba00000015e8999caaab0dec8c3629c7516aa59c38285708019108a6f4ffde3568db527ce5e1e50ed846b619fe9a7dab460df0afda8c8a6d29200067130538e38a32ab6905461d60e2a9e91ae1a535d57c0ac7d55b21e0633153ebb429282f762a08e5b0f83a3e267cc9057c2cf31aa788dd207628a4c637c397b3ef0e83bac2c7cd5d7b62f976a23535bcfdfc3b698892009ad84fcccb978ae8ad01ac0c937dab322318d8efe1e88e5a32718936f782e73fe45112f6d027182e621c5532bcee09c3282793e8750bbfe2e5139a272304726052093964b7a782caab5df51d349d3dfe35b7403e8ef150dcbc74e7f27c3874715ba437a3112e64b7710607131db7050051743d74e0235e7978e02c743d06535142020363f53a42c9143f512d8e2542575b878939491b39d0c05852', '\xbf5ad40f2e717149641dd41245f0ce5818f4c14c341514390000001abfbda8516f1c66b44e4d2975a04a21470fdfcedbe697e56b168e993f3c303b5937ab148004409f48973f91f8525191242fea621b83');
INSERT INTO public.callgate_revisions VALUES ('d63c67799e57d1955f5e1c9f6aa94e7d', 'ev_06638573c19c7fa272599943f0', 1798274684.134513);
INSERT INTO public.callgate_revisions VALUES ('31544a871a69f03be265b8c7f807433b', 'ev_06638573c1d1b52caa08864d0d', 1798274684.146782);
INSERT INTO public.callgate_revisions VALUES ('99d7bf9e9da2350f5cd7fb6140c2e0e7', 'ev_06638573c1edf269d6f3de3791', 1798274684.153996);
INSERT INTO public.callgate_revisions VALUES ('0442b34f1fe3aeab1e169131d6276265', 'ev_06638573c2124af3cf30a0909c', 1798274684.163902);
INSERT INTO public.callgate_revisions VALUES ('5dd812c896a405235389eae922aea103', 'ev_06638573c241ebba5de339dfce', 1798274684.175493);
INSERT INTO public.callgate_revisions VALUES ('5a04422e6fa70bc2c6a4d237cb012340', 'ev_06638573c25d29a881eab1c5cf', 1798274684.182392);
INSERT INTO public.callgate_revisions VALUES ('cdbe75b7b624e2f12b51d934dc23088c', 'ev_06638573c279b8a06eb1419ad9', 1798274684.190499);
INSERT INTO public.callgate_revisions VALUES ('0c80c45814a4e501fcd479ece67bce32', 'ev_06638573c29d9f48c22d6686ef', 1798274684.198966);
INSERT INTO public.callgate_revisions VALUES ('a3e75d7b85017514122358b962e6d666', 'ev_06638573c2c4beb4cda944ac20', 1798274684.210352);
INSERT INTO public.callgate_revisions VALUES ('d7c6f6d104d0a588ff2012a8b351d63b', 'ev_06638573c2c4beb4cda944ac20', 1798274684.210352);
INSERT INTO public.callgate_revisions VALUES ('8d14b78f14bd037b630fa76b52cd28ec', 'ev_06638573c2e75a56504b0085b7', 1798274684.218443);
INSERT INTO public.callgate_revisions VALUES ('3d9d0e80da01295741b5e7987b21a5dc', 'ev_06638573c2fc74f780d2ed316e', 1798274684.2237);
INSERT INTO public.callgate_revisions VALUES ('fab4e294798adb7e96af3dfd0c5f9dec', 'ev_06638573c34063ddee22e0c716', 1798274684.241986);
INSERT INTO public.callgate_revisions VALUES ('13b8ebcbfa205ef4cd3beabe2a413051', 'ev_06638573c370412a0b6cf47f7f', 1798274684.25326);
INSERT INTO public.callgate_revisions VALUES ('926c610640ec83e1de19c6d71f4a5a83', 'ev_06638573c3d43859026ae9514f', 1798274684.278614);
INSERT INTO public.callgate_shares VALUES ('d7c6f6d104d0a588ff2012a8b351d63b', 'ex_06638573c2c3cc26b6cc407375', '0', 4951874684.210352);
INSERT INTO public.callgate_steps VALUES ('pl_06638573c314a1fec7c7960c7f', 'large', 'forward', NULL, '\xbf5ad40f2e717149641dd41245f0ce5818f4c14c3385ce010000001989d6a5883a26881b8950076a8013e06a3a732a70faae2e5a21ca4237a063966f0ef1baf0502817106f5dd660b2faab0f7d2641b51abdd219121ce9fd99c3c9cd056e7833981e51c5d08e4838443425f80b05beb9c0ffc3c49cc5892c824e886555bcee5ec81d38fcfd58b1b51d8675b191b3b0ba842b442c276d181957e1c80ad8e1d845d4e357d3c3546f2bac9baf34cd9cd1228c6e9abe91bdbd1d683888bf822de90e21b451eac8fba68854749d15a2615f2efe3bd0dfb780785204281f292f477eea7cce51217379a8d467c210aab390b4366c561eec7de925df9a622d2a440ef5b8e5d5a9058831cb86b4a9b91038ef85807bd2f455c9322edc09e5cdef5b7ca40e679f4be3a74f767a393cd45d7169c9732b9f37e18948c974f9745e85c746dd9d3650acb2fe849cba0fb79f750e09ff84e3c64bfba565ef5f0f5d992701ea6fc6b5180b55b4cf3216376dba09a512cde72a7dd8c8658981ae738fec52955a662e734828483d47de8332cd8e1623a6ca3af34a2ea007a7ad47fcc2a4d98aaa868fb72bdc917687aaafbb65392f8f9a196d49cfc2d300f9ca95fac6027aaca7423b54e4dd3a657e8fef51711b2fc58c0f93c50a53fac8313443a142b1c7b9ebb635471a5b2309042110f3114abfe9c1eceac13dcb21da3512fc54380287a48eab59d2932e9292c701b071f4742d3aacfb5da74729d1c83b7f7d5435b7903e2d21d591dc78e5a983c2499c4d6c94ab60b26f515145abdf7e06319af8ce314a97b73fce952fc0acc93853bee1f6669a2a2825e18b1f1234325f');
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
