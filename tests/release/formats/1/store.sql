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
INSERT INTO public.audit_events VALUES ('ev_06638443831653234252812ffe', 1798269579761235, 'succeeded', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'succeeded', NULL, 'undone', 'ex_066384438308326c9c9c518125', NULL, 1, 0, 1, 8386, '{"purpose":"退款","arguments":{"order":"undone","amount":50,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","budget":"passed","resource":"passed","approval":"passed","limits":"passed","switch":"passed"},"trace_id":"4e769a1e9aaff7447c6dd498715ca52b","idempotency_key":"4c8e7de1487666a63a30578fe71563ec","cause":"returned"}', '07e61d4e74a95a19639e9d098785a85b', 1);
INSERT INTO public.audit_events VALUES ('ev_066384438345d7e819f01fee09', 1798269579773399, 'claimed', 'acme', 'alice', '会话-1', 'reverse', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_066384438344cdc1cd3fc1f422', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"reverse undone","amount":50.0,"memo":""},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","resource":"passed","limits":"passed","switch":"passed"},"trace_id":"83b51e0801558cac1ffd264ce55d9632","compensates":"ex_066384438308326c9c9c518125","idempotency_key":"1c2c3141f298f72ec4a859313c028cad"}', '3e7e0fc76a1ffcf3c36355cb9a713c2c', 1);
INSERT INTO public.audit_events VALUES ('ev_066384438360ede5cc187056f9', 1798269579780333, 'compensated', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'compensated', NULL, 'undone', 'ex_066384438308326c9c9c518125', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"undone","amount":50,"memo":"退款"},"trace_id":"4e769a1e9aaff7447c6dd498715ca52b","idempotency_key":"4c8e7de1487666a63a30578fe71563ec","compensated_by":"ex_066384438344cdc1cd3fc1f422"}', '4e6238e46a1d0e6142760fb388108d3d', 1);
INSERT INTO public.audit_events VALUES ('ev_06638443834e1d06af85ebe687', 1798269579775517, 'succeeded', 'acme', 'alice', '会话-1', 'reverse', 1, NULL, NULL, 'succeeded', NULL, 'reverse undone', 'ex_066384438344cdc1cd3fc1f422', NULL, 1, 0, 1, 9014, '{"purpose":"退款","arguments":{"order":"reverse undone","amount":50.0,"memo":""},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","resource":"passed","limits":"passed","switch":"passed"},"trace_id":"83b51e0801558cac1ffd264ce55d9632","compensates":"ex_066384438308326c9c9c518125","idempotency_key":"1c2c3141f298f72ec4a859313c028cad","cause":"returned"}', '863f3ca02195993e89a08ea153982a4d', 1);
INSERT INTO public.audit_events VALUES ('ev_0663844383812075564df0d5e7', 1798269579788576, 'claimed', 'acme', 'alice', '会话-1', 'transfer', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_0663844383805ad57392575bfe', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"accepted","amount":50,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","budget":"passed","resource":"passed","limits":"passed","switch":"passed"},"trace_id":"26f3f94c9b828878591e05c65a30885c","idempotency_key":"d17c249ed54e63ded7f8e498f083b336"}', '189fb36dcdb0c2685f72d6de27ad3ccf', 1);
INSERT INTO public.audit_events VALUES ('ev_0663844383c7522fe412c0ddcf', 1798269579806546, 'claimed', 'acme', 'alice', '会话-1', 'gift', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_0663844383bf56396bc57b1711', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"gift","amount":50,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","budget":"passed","resource":"passed","quota":"passed","limits":"passed","switch":"passed"},"trace_id":"bab424a75f0366b9aba51142ac971ea0","idempotency_key":"e3db6e1469a6838c68f7fde5e59652d4"}', 'fe7f1e6394579f29c903d112f8af4b15', 1);
INSERT INTO public.audit_events VALUES ('ev_0663844384c1c6b0ebd544c807', 1798269579870662, 'plan_started', 'acme', 'alice', '会话-1', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'pl_0663844384c0ffe04a8dc007b6', 0, 0, NULL, NULL, '{"purpose":"退款","trace_id":"2e855ec7bbc3a995557f60d218acaf08","plan":"both","steps":{"small":"pay","large":"pay"}}', '1b8ff1692ebd4b390602148e40f31acb', 1);
INSERT INTO public.audit_events VALUES ('ev_0663844380f1e74d008c031408', 1798269579620839, 'claimed', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_0663844380f0ba5c7f57f8583a', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"paid","amount":50,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","budget":"passed","resource":"passed","approval":"passed","limits":"passed","switch":"passed"},"trace_id":"8ab03b7dd01b30eec8273cf8af37f0e5","idempotency_key":"74cd85d3b8d9771bf32a1f82fa10bf1c"}', 'e6fcbba6513fbce084d968620871a2a1', 1);
INSERT INTO public.audit_events VALUES ('ev_0663844381406a9f5e7d9eb099', 1798269579640938, 'succeeded', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'succeeded', NULL, 'paid', 'ex_0663844380f0ba5c7f57f8583a', NULL, 1, 0, 1, 42411, '{"purpose":"退款","arguments":{"order":"paid","amount":50,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","budget":"passed","resource":"passed","approval":"passed","limits":"passed","switch":"passed"},"trace_id":"8ab03b7dd01b30eec8273cf8af37f0e5","idempotency_key":"74cd85d3b8d9771bf32a1f82fa10bf1c","cause":"returned"}', '58c9328007f38aa1f4ad225506f840bd', 1);
INSERT INTO public.audit_events VALUES ('ev_066384438181a7759822dfe56e', 1798269579657639, 'claimed', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_0663844381807b19ff8ae00ac5', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"declined","amount":50,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","budget":"passed","resource":"passed","approval":"passed","limits":"passed","switch":"passed"},"trace_id":"3a54d9e770c6269f08b13278254d5250","idempotency_key":"673ae9127a26119d7f47610cde230a8c"}', '663a0141f9c79049b33f746cb1ababc4', 1);
INSERT INTO public.audit_events VALUES ('ev_0663844381ae6337be927e0972', 1798269579669091, 'failed', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'failed', 'NO_FUNDS', NULL, 'ex_0663844381807b19ff8ae00ac5', NULL, 1, 0, 1, 25688, '{"purpose":"退款","arguments":{"order":"declined","amount":50,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","budget":"passed","resource":"passed","approval":"passed","limits":"passed","switch":"passed"},"trace_id":"3a54d9e770c6269f08b13278254d5250","idempotency_key":"673ae9127a26119d7f47610cde230a8c","cause":"declined","message":"余额不足"}', '251570d7fd65fa0064ba8b2bce7fb111', 1);
INSERT INTO public.audit_events VALUES ('ev_0663844381e3c057811c6b428e', 1798269579682752, 'claimed', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_0663844381e2b904ae48277a58', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"unavailable","amount":50,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","budget":"passed","resource":"passed","approval":"passed","limits":"passed","switch":"passed"},"trace_id":"1919f6b3eb8f881c61d80eb74b50c393","idempotency_key":"c63fae108dd1f5bc39efca30c9f811a8"}', '90f04bd16855817f80c78ae700dbadf3', 1);
INSERT INTO public.audit_events VALUES ('ev_06638443820f211bfc35763228', 1798269579693857, 'failed', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'failed', 'UNAVAILABLE', NULL, 'ex_0663844381e2b904ae48277a58', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"unavailable","amount":50,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","budget":"passed","resource":"passed","approval":"passed","limits":"passed","switch":"passed"},"trace_id":"1919f6b3eb8f881c61d80eb74b50c393","idempotency_key":"c63fae108dd1f5bc39efca30c9f811a8","cause":"unavailable","message":"The system is unavailable, and nothing happened."}', 'eae817c2d0419cf0e886d67392e5dc78', 1);
INSERT INTO public.audit_events VALUES ('ev_06638443821536be324940d731', 1798269579695414, 'call', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'failed', 'UNAVAILABLE', NULL, 'ex_0663844381e2b904ae48277a58', NULL, 1, 0, NULL, 23533, '{"purpose":"退款","arguments":{"order":"unavailable","amount":50,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","budget":"passed","resource":"passed","approval":"passed","limits":"passed","switch":"passed"},"trace_id":"1919f6b3eb8f881c61d80eb74b50c393","message":"The system is unavailable, and nothing happened."}', 'b50121418a9e49980916ab1075846029', 1);
INSERT INTO public.audit_events VALUES ('ev_06638443825c968b829fdebc83', 1798269579713686, 'claimed', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_06638443825b864ded89697f84', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"lost","amount":50,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","budget":"passed","resource":"passed","approval":"passed","limits":"passed","switch":"passed"},"trace_id":"7ad4ae2495db0a1e174ae66ee2671603","idempotency_key":"b395f49878efedb40b3fbffa05839b09"}', 'e0c17c777c8cd40175e741edf61b0aa2', 1);
INSERT INTO public.audit_events VALUES ('ev_066384438388ed82b1869b7a6f', 1798269579790573, 'accepted', 'acme', 'alice', '会话-1', 'transfer', 1, NULL, NULL, 'pending', NULL, 'accepted', 'ex_0663844383805ad57392575bfe', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"accepted","amount":50,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","budget":"passed","resource":"passed","limits":"passed","switch":"passed"},"trace_id":"26f3f94c9b828878591e05c65a30885c","idempotency_key":"d17c249ed54e63ded7f8e498f083b336","cause":"accepted"}', '7e444e52068dad8c7cabd7db9a620b83', 1);
INSERT INTO public.audit_events VALUES ('ev_06638443826d859e5189113e38', 1798269579718021, 'unknown', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'unknown', 'OUTCOME_UNKNOWN', NULL, 'ex_06638443825b864ded89697f84', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"lost","amount":50,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","budget":"passed","resource":"passed","approval":"passed","limits":"passed","switch":"passed"},"trace_id":"7ad4ae2495db0a1e174ae66ee2671603","exception":"the tool: ConnectionResetError (at release/shop.py:58 in book)","idempotency_key":"b395f49878efedb40b3fbffa05839b09","cause":"no answer","message":"It isn''t known whether this happened. It won''t be done a second time."}', '1783af8c25598c518d32f93e31267d0e', 1);
INSERT INTO public.audit_events VALUES ('ev_06638443828f9bb910d1d4b36a', 1798269579726747, 'call', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'unknown', 'OUTCOME_UNKNOWN', NULL, 'ex_06638443825b864ded89697f84', NULL, 1, 0, NULL, 26313, '{"purpose":"退款","arguments":{"order":"lost","amount":50,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","budget":"passed","resource":"passed","approval":"passed","limits":"passed","switch":"passed"},"trace_id":"7ad4ae2495db0a1e174ae66ee2671603","exception":"lookup hook find: ConnectionError (at release/shop.py:65 in find)","message":"It isn''t known whether this happened. It won''t be done a second time."}', '116bc876a74531e91da0446fecfbef42', 1);
INSERT INTO public.audit_events VALUES ('ev_0663844382da49ab66746c444d', 1798269579745865, 'claimed', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_0663844382d902dac0f5dd0860', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"keyed","amount":50,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","budget":"passed","resource":"passed","approval":"passed","limits":"passed","switch":"passed"},"trace_id":"332e956bf96453e00e6672e0c3753e49","idempotency_key":"5ca41d5635bdb90dd76b48bdebab3d2d"}', '4c6d46d2c49075a9d34821d1af4063fa', 1);
INSERT INTO public.audit_events VALUES ('ev_0663844382e9dd5cadebcf377b', 1798269579749853, 'succeeded', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'succeeded', NULL, 'keyed', 'ex_0663844382d902dac0f5dd0860', NULL, 1, 0, 1, 17106, '{"purpose":"退款","arguments":{"order":"keyed","amount":50,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","budget":"passed","resource":"passed","approval":"passed","limits":"passed","switch":"passed"},"trace_id":"332e956bf96453e00e6672e0c3753e49","idempotency_key":"5ca41d5635bdb90dd76b48bdebab3d2d","cause":"returned"}', '85b90b8009850c5ef6fea6b5b85f83bb', 1);
INSERT INTO public.audit_events VALUES ('ev_0663844383090a13a2de1ece39', 1798269579757834, 'claimed', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_066384438308326c9c9c518125', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"undone","amount":50,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","budget":"passed","resource":"passed","approval":"passed","limits":"passed","switch":"passed"},"trace_id":"4e769a1e9aaff7447c6dd498715ca52b","idempotency_key":"4c8e7de1487666a63a30578fe71563ec"}', '632fa90e55bb5008d3ed987b967db842', 1);
INSERT INTO public.audit_events VALUES ('ev_0663844384114b7692b3a3749f', 1798269579825483, 'approval_requested', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'needs_approval', NULL, NULL, NULL, NULL, 1, 0, NULL, 9014, '{"purpose":"退款","arguments":{"order":"asked","amount":600,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","switch":"passed","budget":"passed","resource":"passed","approval":"needs_approval"},"trace_id":"3340f48144745406bbff9ab4a5e03491","asked":"approve","preview":"pay(order=\"asked\", amount=600, memo=\"退款\")\nMove money.","approval_id":"ap_06638443841066efd410fc27a3"}', '11a3982b3218f82568d5c00d5e7a2bec', 1);
INSERT INTO public.audit_events VALUES ('ev_066384438397519aa5aea3362b', 1798269579794257, 'call', 'acme', 'alice', '会话-1', 'transfer', 1, NULL, NULL, 'pending', NULL, 'accepted', 'ex_0663844383805ad57392575bfe', NULL, 1, 0, NULL, 11851, '{"purpose":"退款","arguments":{"order":"accepted","amount":50,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","budget":"passed","resource":"passed","limits":"passed","switch":"passed"},"trace_id":"26f3f94c9b828878591e05c65a30885c"}', '47ad0673d2169e1512f60b1dc6f32f79', 1);
INSERT INTO public.audit_events VALUES ('ev_0663844383d74773b5db9c25b0', 1798269579810631, 'succeeded', 'acme', 'alice', '会话-1', 'gift', 1, NULL, NULL, 'succeeded', NULL, 'gift', 'ex_0663844383bf56396bc57b1711', NULL, 1, 0, 1, 15482, '{"purpose":"退款","arguments":{"order":"gift","amount":50,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","budget":"passed","resource":"passed","quota":"passed","limits":"passed","switch":"passed"},"trace_id":"bab424a75f0366b9aba51142ac971ea0","idempotency_key":"e3db6e1469a6838c68f7fde5e59652d4","cause":"returned"}', '25812f9829608f73a0121b3685290e1c', 1);
INSERT INTO public.audit_events VALUES ('ev_06638443845ca74fa05d7a97ea', 1798269579844775, 'approval_requested', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'needs_approval', NULL, NULL, NULL, NULL, 1, 0, NULL, 9122, '{"purpose":"退款","arguments":{"order":"rejected","amount":700,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","switch":"passed","budget":"passed","resource":"passed","approval":"needs_approval"},"trace_id":"4a98a14b10a235342ccdcd75b66540da","asked":"approve","preview":"pay(order=\"rejected\", amount=700, memo=\"退款\")\nMove money.","approval_id":"ap_06638443845b8aafeb06933529"}', 'f0cfa3667badca67ad4001b281419b26', 1);
INSERT INTO public.audit_events VALUES ('ev_066384438494c32da6552ff23a', 1798269579859139, 'approval_rejected', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, 0, NULL, NULL, '{"purpose":"退款","arguments":{"order":"rejected","amount":700,"memo":"退款"},"trace_id":"4a98a14b10a235342ccdcd75b66540da","note":"太多了","by":"王经理","approver":"王经理","was":"pending","approval_id":"ap_06638443845b8aafeb06933529"}', 'cff8b877b3b8bf4aea0fa90ed951d775', 1);
INSERT INTO public.audit_events VALUES ('ev_066384438506f83fc136d41162', 1798269579888376, 'claimed', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_06638443850629fe0029e7589c', 'pl_0663844384c0ffe04a8dc007b6', 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"plan-1","amount":1,"memo":""},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","resource":"passed","approval":"passed","limits":"passed","switch":"passed"},"trace_id":"7fb3d3562b168a5fc5a5defa26ff32d7","step":"small","idempotency_key":"539fdeb70d02d5c0dc921104171a06dc"}', '1b4306ce1d58e523a7ec8140b814a1d9', 2);
INSERT INTO public.audit_events VALUES ('ev_066384438566e75a57dafd9227', 1798269579912935, 'approval_requested', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'needs_approval', NULL, NULL, NULL, 'pl_0663844384c0ffe04a8dc007b6', 1, 0, NULL, 13371, '{"purpose":"退款","arguments":{"order":"plan-2","amount":900,"memo":""},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","switch":"passed","resource":"passed","approval":"needs_approval"},"trace_id":"d48341958bfec7c3a047123dbf69dff2","step":"large","asked":"approve","preview":"pay(order=\"plan-2\", amount=900, memo=\"\")\nMove money.","approval_id":"ap_066384438565e3d023b384d1ab"}', 'cc967372e49729b02667254ecffe488a', 2);
INSERT INTO public.audit_events VALUES ('ev_0663844385de6a642a5d889810', 1798269579943530, 'plan_waiting', 'acme', 'alice', '会话-1', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'pl_0663844384c0ffe04a8dc007b6', 0, 0, NULL, NULL, '{"purpose":"退款","plan":"both","message":"Step large is waiting for approval."}', 'e7bdf0e360077f7f9701cb84e275eedf', 2);
INSERT INTO public.audit_events VALUES ('ev_06638443851e7134c49e372967', 1798269579894385, 'succeeded', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'succeeded', NULL, 'plan-1', 'ex_06638443850629fe0029e7589c', 'pl_0663844384c0ffe04a8dc007b6', 1, 0, 1, 9812, '{"purpose":"退款","arguments":{"order":"plan-1","amount":1,"memo":""},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","resource":"passed","approval":"passed","limits":"passed","switch":"passed"},"trace_id":"7fb3d3562b168a5fc5a5defa26ff32d7","step":"small","idempotency_key":"539fdeb70d02d5c0dc921104171a06dc","cause":"returned"}', '59f02e5585c20174af588379a855417d', 2);
INSERT INTO public.audit_events VALUES ('ev_06638443861c985ad0f5c5b35c', 1798269579959448, 'disabled', 'acme', '王经理', NULL, 'retired', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, 0, NULL, NULL, '{"by":"王经理","note":"It is retired.","scope":{"tenant":null,"writes_only":false}}', 'c04f75697be3244b428f1597101b8775', 2);
INSERT INTO public.audit_events VALUES ('ev_066384438631b96e6431887444', 1798269579964857, 'key_created', 'acme', 'alice', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, 0, NULL, NULL, '{"key_id":"key_0663844386316f036684255c23","permissions":["pay"],"roles":[]}', '5b403a98070a4a7e9ca7d8b120b32e15', 2);
INSERT INTO public.audit_events VALUES ('ev_06638443867781773a2a17d91a', 1798269579982721, 'claimed', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_06638443867698746cf6bb8f82', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"running","amount":50,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","budget":"passed","resource":"passed","approval":"passed","limits":"passed","switch":"passed"},"trace_id":"431c6cd7e0abaea6e5a23616489c572e","idempotency_key":"c63afbbb6c04a46f1cb09130fb6a92ef"}', '32d966541b56b7b31a4f9b26fa0d3c01', 2);
INSERT INTO public.callgate_api_keys VALUES ('key_0663844386316f036684255c23', '4161dc7f2bb95183ddf0bf88cacc8915', 'acme', 'alice', '{"permissions":["pay"],"roles":[],"name":null,"attributes":{}}', 1798269579.965893, NULL, NULL);
INSERT INTO public.callgate_approvals VALUES ('ap_06638443841066efd410fc27a3', 0, '18d6090e259b527d941707cbc2e5ad07', '7a13f22b1306422f6c462dec343b3997', 'f650f3c18d5ad2f47ba653ba167003da', '7cc3f76389dfd7712c8693ff3d775b5b', 'acme', 'alice', '会话-1', 'pay', 1, 'pending', 0, 'approve', 3153600000, 1798269579.834384, 4951869579.834384, 1798269579.834384, NULL, NULL, NULL, NULL, NULL, '\x098443e3fb1100613fd4c1defa7b9a2344728afa665f4fc0ba254642e7cfd71586f2be145ebb3dd6d7d331b6f4a08f22ea17a3235d4982b0c77435d0d690a4fde66501406a19e411432a228d202a94f803e0a5c5f7f59020a46e9341c428e7f6b9b43bfdb0c0ec5113cb17db182078c96b412b8e14da9496e0ab15552110b8d1969fa6355cea61a95b114fde16133bfa3f18077500e36237c640ea56f27b98de006d094ed9c9b70c09eb41f0e6328bedb7cdce2f04b3fe123be7f9ec0523f2ccb9e01c09cba8be438055a7a8b4919ddc5f22c8083ecc98ff24af36bdb5b0a25f533215c9753fa83c20d4fec573202eae68b70a99be96cbf8167ee374a88cb89a3d8e67863384ca243ac0293d4b636635b2793cc57efc2da5', NULL);
INSERT INTO public.callgate_approvals VALUES ('ap_06638443845b8aafeb06933529', 1, '18d6090e259b527d941707cbc2e5ad07', '0c4a986150be75130ff4c1655e589f73', 'c27c1b2b66fe1050087b9c14284539bd', '59e0e1dd512990f3391549093aaf76f9', 'acme', 'alice', '会话-1', 'pay', 1, 'rejected', 0, 'approve', 3153600000, 1798269579.8485, 4951869579.859837, 1798269579.859836, '王经理', 1798269579.859836, NULL, NULL, NULL, '\x22bc227bf0b2decc2a36329f4d327bfdfc2f4631c0be94d66fa5750ab750b0d78a362dc2c305cedd6747d5da897f1b7f57199970efa15226ddb0503b0e964233b8356c99c7f91fe2dc24ac94f2070b4544d790ef2cc4c9147edd5d589972d770aa131327f001781155d3a38b663d6e1bfbce491b47f5ddb2d8b29ac3f59fe495fa9f84f5019fd666353d0a89299806c7426acc466195233ccd362e1fc2c16ae6d3cd49e0edb2d7d1170ac2bf574c62c99bb1d716e5e33aed45d5f2f74b48d58d028fcd6efb55b9711c07a836de5fd470bcea21462481e4b52a608fc91d81db085c984d7702424ebc64f866dffd8bafb5da8d0c389c2940477a8f0451826803fe1410c86886acfb2060aa7b1a869f85b6e4100a50d9292618d6e16341c80452e901', '\x4b152274baf2110651ba76f2168a0d6148b846e2c28e9e4b0af6b02b4771a918ee58aafbc1f3c72797817c');
INSERT INTO public.callgate_approvals VALUES ('ap_066384438565e3d023b384d1ab', 0, '18d6090e259b527d941707cbc2e5ad07', '0ffc123853866449142139bc8c023939', '7c4d8d3759d3a3d9b65e72d7554175e8', '4585c22b676132482ec2a6dba3c5c03d', 'acme', 'alice', '会话-1', 'pay', 1, 'pending', 0, 'approve', 3153600000, 1798269579.914935, 4951869579.914935, 1798269579.914935, NULL, NULL, NULL, 'pl_0663844384c0ffe04a8dc007b6', 'large', '\x1b967728ad5816cc2ad2167aa97136e054cd59d50b84137834fc87d70760fbfe6c8e9c8b02f3707a544c5b139b1b0fc25a1dbd0147609c34556d09ef47f3c22e6e90e80f8ef92e455aa655cd9f16fd6a213d4b3287d97965a11c3523745584d8dd2169eb903038967d405acfe87a4ad22b1ce78abe5ce72cc8165e504e0976df4cf0bb55d9d49e9b514a371aabb370750fd87db74ecc770540ca163a81ce4b7390f9fa0aba0d859b6b472923b168177f11c98456032c0b5b6b2b0aa87f89b9d5ffb512c56ec3b47d53468e7f61cce52f87db865f472483b6dea67249766ed86b9d76ad698d160903902e8c5a5b48ae8ece1216ecb835a827654842a6202db2c2da5c95f164169bfde4fd6ece705258856c9de0b789d6e45e8c12759baf47e7a76130b1008dd3af4972cd', NULL);
INSERT INTO public.callgate_audit_links VALUES (1, 26, '8902b4bc2084bbbcdcca578abd378eda');
INSERT INTO public.callgate_audit_links VALUES (2, 7, 'd71556e159a96b25d9706eb318c6d3d9');
INSERT INTO public.callgate_controls VALUES ('["retired",null,null,false,true]', 'switch', '{"tool":"retired","system":null,"tenant":null,"writes_only":false,"admin":true,"by":"王经理","reason":"It is retired.","at":1798269579.9593687}');
INSERT INTO public.callgate_executions VALUES ('ex_0663844380f0ba5c7f57f8583a', 'a16280d8835e4a610684e359b06b59c0', 0, 'a16280d8835e4a610684e359b06b59c0', '8707e3f8469d86de0f9fa0fc6b459e9b', 'f958781e5455fa00f3ea59e6a88fe005', 'acme', 'alice', '会话-1', 'pay', 1, 'SUCCEEDED', 1, '74cd85d3b8d9771bf32a1f82fa10bf1c', 0, 0, 0, NULL, 0, 1798269579.624406, 1798269579.624406, 1798269579.624406, 1798269580.624406, 1798269589.724406, 1798269579.642083, 1798269579.642083, 1798269579.624406, NULL, 'paid', NULL, NULL, NULL, NULL, NULL, '660f89ec84affb6f8e4924479f5d13e6', '\xf23df651b899516d892dcc631e918ef7249c5d3fe1356438ca31e6e2ed244f441087c4697e0896d98539880bf9831622f285a3785af2ab51f4bc58410b9411dbd9d0ce931a6568b1a2eb1a3d435cb32c2c096af371f25fc2a2ebf80b800e7b1125699a2174afa966c6bbbc142263835a42e5db7330c00efff4be3ba593fb40c796474c3261be8aa0f2a787ed56dbcb15c5c1e1851dee8bface658244822263fb42923ca3cde11912107917db38e39bb7367e586a9eed5378e6b87f8f0bc6866d85b88857e94ff603b21ba2215a6d5cae1ce5706b69348b2c4f8be7a9', '\xede564464e0b08bd6aeeb5f02ebd13ec13c9878205beadc695b6cf5ef253e7dbd19e882443364f5aeb7fa07f0576bf8df7e9457c33269471f3ebb6cb813723782c30287984b1e50911c7668d83d574cea503db5919cd52993f4f168d830d88de29c3e7ca39d8f64d89e0e3dd7cada2292c9641579bd74384898b3523891b35830a05d17994852f49ab96803a129efb961132086381bb463bf0d84fe6824ecde6e919b0317760f247ddd5d490b78f8649ecf380fd6ab6064405645b22b845544307cd9ce928f1c30a4d43f9cfbf4e9ded60700ffc38edab497867a7bff0a9ef4bd21ac368d8d7777bf02a7dd3fd2a542e946de43ad6c98b83611d26082cd949fd0e543148bd971090c0dcdae63ce909b6e3');
INSERT INTO public.callgate_executions VALUES ('ex_0663844381807b19ff8ae00ac5', 'ccb25383939cfb768641f6574d794791', 0, 'ccb25383939cfb768641f6574d794791', 'e76ad3cad69a3f027ade27e9948ced52', '31a3cd7428dc154b27db247a2a5fd92d', 'acme', 'alice', '会话-1', 'pay', 1, 'FAILED_FINAL', 1, '673ae9127a26119d7f47610cde230a8c', 0, 0, 0, NULL, 0, 1798269579.661298, 1798269579.661298, 1798269579.661298, 1798269580.661298, 1798269589.761298, 1798269579.671102, 1798269579.671102, 1798269579.661298, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '\x5f4ed8d906f2695179fa22df5bba19d554d35c6c94774bb4ef7adf5d919082c2977cadc1b9ac159f0397b3d05a632cd0a51c2d0c4cbc7a5ec6e0cbd84b99d15376ee17f3783f75f4dfa031651d14e057a4461fecc113b0f3168f5344814a6733d44d21061e2278e48c1c2c4ca7f3c12d6a9e0b714f13f1e04b618a93691aae02db841f4abe3fb29482aaeb73c75f318a6703ad9834d29a7e608bdf88fc5f87d9c69ddb7939a01040841a3ae431a64962986f642629a397b93baad03a0ca4d01fb861e8fea893dcdad0fa2be8e6eb2b723fe928d8aca4429d15653d34830503073a9eb83f', '\xfc490eb21ecae7cf14b9bc718b3cc01db26dee610fa35d434f8b1680062a213714cff642f033d995a3eebc7d5d96e9e0bb5d81c12bc273afb49bb99c7c810d23c28e481cec84d0694a1926af7dffc0d14f204dbfa57563ce7d245647a42eea8b33c42e043b5a9f6b42b61578867230dd6632672343541778fd9a66e8f54940a2681c1dfa2493114124b6df8774aa5ae47c0ef55d78b230bea4a6e5f5fae163e95f0417a679af008f5ac9d0c28e6b0673757f9c');
INSERT INTO public.callgate_executions VALUES ('ex_0663844381e2b904ae48277a58', 'e7b2b783865cbdc8826bbb809c44e73d', 0, 'e7b2b783865cbdc8826bbb809c44e73d', '028e7866861e2d569438632a2c5c241c', 'd00f1569ad9f5cc053af67c25b3b75c1', 'acme', 'alice', '会话-1', 'pay', 1, 'FAILED_RETRYABLE', 1, 'c63fae108dd1f5bc39efca30c9f811a8', 0, 0, 0, NULL, 0, 1798269579.692849, 1798269579.692849, 1798269579.692849, 1798269580.692849, 1798269589.7928488, 1798269579.69466, 1798269579.69466, 1798269579.692849, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '\xa6b01b2be4d67b7377220b9b6b56957eebc8a01dff0259a757c26d8693945a84d221fdaa7c540957acb0d61cf033d3e28c15ebbfae93d999595476807c4b0e8288bde8dd712f48824f4d59af776509e6860f432f50816bd590a38851ab0e4b684e49469db3367ac9cb1973e9238c43a466edb33d457f8377ab3a1ed0d2e70e48d60d5fde5f85fd845d4916be40be9aed20048da33f5c9ade140af15a3ce626466dc29a296a06fa86d47796115844c01c66e23fc54b716127548b71bf491407b9d62554e602541fa895d3d1e3a2737c3fbe21148f36a45387c4ccc23a567379f94d9aa30a69d1021c8038', '\x60abfdcb2fb7a575987186c31155b5381d348260d411daa2ecbb0c8f3fe9c0344c3ee78b674d1eebf5cdf9a73d9244337c5c71e9c311c71bfb779b304c607592d8ab6c764843b45673e49ffad67883b1001a2dfda27ff631f73fc73b43f846f4c3ef81d5895a1e02be0cff0f96c7667a0789a8a2636de38ad4453df63d790fb618802d36ffa05f5fcc1bc8cbd9d0c1bcf0b7244d1c48a693193152d7a44d043ce92c9971e8bc7067ec813de4bf779dbca0b6785f8850a44037a5eb6b5d04c06504a1cf735cc7120486ae039ff9c93562a6cc11e9cf3ecfba56417c31e328542417aed1729e9ab8');
INSERT INTO public.callgate_executions VALUES ('ex_0663844382d902dac0f5dd0860', 'fe997153e7fd46e9feadd57e1dee5610', 0, '57ef071dd223d1151439423ed0e3d2e2', '91acc19e2701db4ee6fb0667b5473a82', '2b313bceb2560b101dd4ca41ac3db153', 'acme', 'alice', '会话-1', 'pay', 1, 'SUCCEEDED', 1, '5ca41d5635bdb90dd76b48bdebab3d2d', 0, 0, 0, NULL, 0, 1798269579.748448, 1798269579.748448, 1798269579.748448, 1798269580.748448, 1798269589.8484478, 1798269579.750552, 1798269579.750552, 1798269579.748448, NULL, 'keyed', NULL, NULL, NULL, NULL, NULL, '0a4636ae637a7474f23c91f932c6822f', '\x598ec22c8e03d323044a53c95b2b4f0e42ec58741b3f0a08f64fc333707835019bbc9b5f978d031a316b86cbeeeb4149a60ed8aab873baf76825ff429106eb156ccce427a2d45553dca97c2d847595243d0d749b4366678c8248dcf6714650da591121dde93a81be76df2a96e4cb1343739d552e7a3f594c04a43c90f2d714ae28d130199a02a471472d341897b8a980e9a98359c7a178faf44ba6e93970c13aa45f9c804cb3b7460cca57ef0e64b1f41c1c8605aec6987c0a77eac6aac29a00151e8cb1cadb76ea19bcb4c26f6500335af53b9a49e2e33581396d4af98e', '\x44bb13aba0cf5154e7950b83ea775d10ba1211599754fc109cfd6045b3d186e2f2cddf0803fb1e142100aadec281b58266ba02d5104a9bf72ba6b64556cbdaa4ad135515b1ad1fa48bf50eefb9839669feda38e7085d01df63d859416be0d952d03bdb854e3a4ab3040131723b540d2b88b0bbfe7e4c1e53bb612061e78f7807bcf7190a19a4aff216928d0a7b55f9aba50580c20bd1434a1aac22bbdc4c6a700ff33aa6bab709babb6118c6a676e7f53c96a88020a2295149290d5dd268be752322e17a28c400eb9dac64e0fd4025d0296cc35eafd8a48b65928ee9c69ceb69e11689a1a3d20662f38ca3a14f85ab777c2ec2d1affa0d8cf7d745315f9ea443a8533e1388a2d2af3c3aebd67b600e38cc09c379');
INSERT INTO public.callgate_executions VALUES ('ex_066384438344cdc1cd3fc1f422', '0addc13e47bd0f389f19d728dda33839', 0, '4f6b882514174c5f4275c1b7081da19f', '7031b98eab7c22c41da9b80a25a86896', 'ed052bc9879171a0b3b84baeb575a5d3', 'acme', 'alice', '会话-1', 'reverse', 1, 'SUCCEEDED', 1, '1c2c3141f298f72ec4a859313c028cad', 0, 0, 0, NULL, 0, 1798269579.7742, 1798269579.7742, 1798269579.7742, 1798269580.7742, 1798269589.8741999, 1798269579.781502, 1798269579.781502, 1798269579.7742, NULL, 'reverse undone', NULL, NULL, NULL, 'ex_066384438308326c9c9c518125', NULL, NULL, '\x830740006f440ab763e949f15dcab372a91e80e1c7b3378fa08005b02cea4ccc7e1ccffa2c24711658f1694308a311c8ce146d8cff422dc893ea41d0099d82424bdd930f4210b2310e80a0fc0f0a4f243c51c34adc8ca55b67a324fd8b037db3ea4cd7382dbd0c70cb684cf8835e46efee61316536d218588e6e22d61fbbaa70a51e858944ed250840ab8ee1e8aa064da5b2b63c35ba29df108b02c9655fd5d0a8e761864ee41bb0015fbfcbaafc4a5e07c7b3b980dc17630945c36f7b4b4d13e6a8cc36de62020734e232760964fd115e395a349bf19471bf1e5936760e60283352141a0bea080bdb88ea1fc5ba92b18ba7b095269878b367e66a28a6569086abb83aca21e30c9356e4844af65370ed', '\x90b3d0541ba4565c4641e85fef4c2e01704956a727283453f3254853484c7847f6860d982b86b1a21a76b90e758d63bf0842bea8eb1e4b91f6bacb609668b1667dc428cddd79413888f82b846570cbbbbdf7c18eff61819a8882b6ae24afa1f6bba78cbf892360b2a522b185cd650b99d39ceb5d363e3a780d63095a27328c38799e79032f4aff1763fbcbfe85787d52929a1d29ad18bfaa98ddbd9922d6983c824ea8281dd170925a94cba4612431ec708bca4a850484440f013e700b5490342dbe2ffbf7eae8195a68618a7586667ba5c5ffd749501982f61993f08324bdc76f31583430d6');
INSERT INTO public.callgate_executions VALUES ('ex_06638443825b864ded89697f84', '1d3f033f59492f81cf7d2fb789817a1e', 0, '1d3f033f59492f81cf7d2fb789817a1e', 'c53322dd68e5004b96d5b146a5bd4dbc', 'e7e5d1ac71368287ace77cdfed78c2f1', 'acme', 'alice', '会话-1', 'pay', 1, 'UNKNOWN', 1, 'b395f49878efedb40b3fbffa05839b09', 1, 0, 1, NULL, 0, 1798269579.715445, 1798269579.715445, 1798269579.715445, 1798269580.715445, 1798269589.815445, 1798269579.7206, 1798269579.7206, 1798269580.2697628, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '\x8a40cfd0926e4e9bcb817d07b4391bbd08ddc0b7d233bd49bf186030b8ce7044545c5c5a478b75b5d83040681eb621d1144f58fac9719b2a8afcce6020ab09a2e1dfb8330ca1070f3367b84883ed5e64ad80e977c72461c1ea1f7b914348baa0d86cc1f6801ead7ad69797605a4df19a247bf9633c3fbb7f113028f879a6b30061c106ecd22515c17e0de7df18027ca861639e8c137c5ea1f401cebe9ba689726f204fea1410ead59b694a20c0afd35c5d8d92ada7e8fb89b16783a7ad894c49c03a0542f74e9803e731a86a9719ed6be613981fbe2805bdf6960055', '\x4c529a5d440ce2c915e0912457ab1873eb5f07be769a8dcee6ad13d993c516152035cb589a08ac42b322d55874136a0ac052a32a20df2ba960fbf811f76eb4f21c02d3c98c9a9a8fdb32fdcabc68cd5c142e144fb9ec88ce5e8eca8b52f3bf89eb065a906562a0749bae19a075c2ef263aa9cc14afef8e8bb1d75beaa96e0e2747eb9ada5385451d62ba712cddfde7245a5bc59bdcc9bf521954acb3a4039bc0126bbdcc5818e93a70d6c44cf4a908f126a312fc948603659fcb2ec332ea20496777dfd9d8a46e85bac573db821c56d144fdc8326f17cb25ff935711741cd67b7f83543457d0d4a68f414fae4e0653e4a6bed252a3e98a2fa8c1fc76bf0086298cf7ec6b232aeb4f678f77ae52c1d2cbcd6f5c819771eca4b8583e1382b185191a3ec28e99a0e7e4a9863c29df1bad07020885385317f640003b48230aaeddc390d7965b3e25e750e01c64e088fa5960979a531ccbae3d');
INSERT INTO public.callgate_executions VALUES ('ex_06638443867698746cf6bb8f82', '50e9f6e31036ba054ccc677a624ef6f0', 0, '50e9f6e31036ba054ccc677a624ef6f0', 'b0561bb34c9e3e0a814ce742716efb6a', 'f754f03a4876517cbd3dcdf84dbb81c1', 'acme', 'alice', '会话-1', 'pay', 1, 'PENDING', 1, 'c63afbbb6c04a46f1cb09130fb6a92ef', 1, 0, 0, NULL, 0, 1798269579.996982, 1798269579.996982, 1798269579.996982, 1798269581.111128, 1798269590.096982, NULL, 1798269579.996982, 1798269579.996982, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '\x9f6b352ee0958adce1e2aadcb74408c1eb5fac3b5a8fc6273ab0b0bf0d01ab73a54327840f7367131520efe57bcfc65511ead1d82e7a451b946af9fa20bed6487c62d11c2d13ebcbd49b84eb29d3f3396bc80a2fcab17745aa0222499447dd73332f459fed5a800920f4526732e8ac54d1db024b6ff976ee9f58330c4c999c3cdf17d86f90fc4140afc2470659e97e8acb25de5c42f4b614525785cf00c489d7ddc285ffd37d4231f6127143320e48315730692d1c8751bc9fae054bdbb9ed757db952a67fd022be8a075e1981bd741734d33d130b4a074134da7f179d5a58ab8e59', NULL);
INSERT INTO public.callgate_executions VALUES ('ex_066384438308326c9c9c518125', '3e211a203bcdf5f49ad09b79c5e88435', 0, '3e211a203bcdf5f49ad09b79c5e88435', '3b6f589a87774095ce396181280accd6', 'e14855c98b729986b7b6547caf66e47f', 'acme', 'alice', '会话-1', 'pay', 1, 'COMPENSATED', 1, '4c8e7de1487666a63a30578fe71563ec', 0, 0, 0, NULL, 0, 1798269579.758385, 1798269579.758385, 1798269579.758385, 1798269580.758385, 1798269589.8583848, 1798269579.764484, 1798269579.781502, 1798269579.758385, NULL, 'undone', NULL, NULL, NULL, NULL, 'ex_066384438344cdc1cd3fc1f422', '4f6b882514174c5f4275c1b7081da19f', '\x4bc70d1d40ce0e6b2196951f6ee457062c9e94c53cf125ceb02ba30b638bfff9de3bd4595502365448e8b5bff8d858dfc8b9dfae4d3d4d1af8b37ee70145b733686bffc91d6e06532b23724ba87ddee898694d2fb9674f43b09050f7c306b90fbac25452679107ba0f8b17f3ea2fed3c15608b662f686b1752f0a2e5eb77b1c170bd1cda7312d9f006aa7762c3320a99f78bc98a31c46953ed35744ec8850d8dbcd4ce7c3df7fb6e462a38d851a5d8fd0f31d7fd7a5292a8dda5ffb3f37712bc7eb5919504fc3806f946aa82fda62348352fd5d0d96ad2186fe8411a7fc01900', '\xd051099835930c01e50adc1e05fa4290b7bd297e0da9e7614d50d0314d224b3351e01c13f3feec9355a3d2310a25dd4e7db7a9867f69b53a673f89aabb5df1633e518f2e28175a864527412b3fd6cf4a8dd617491d02bfca40a49ad27d1bd5ec2343a8a3cc675cbd0a34d43cefe5b43eac14da25ba35ecad5e736ee00cfbf82a51b1da710fb4d7d74cbae7416c301553e2902f47c6e7a18b60f219ec2fd5796dfb6eee69d07f223c1f8129cb268bf9341be92da97f666dd2392c3347655d0e1704343837a54b363b30c3bc5e3ebf1e68c78e9267d74c49e7e976b0247a67e57e35856eca70347cf95f96c406e2284c97212f949e4a874c37dc88b1e5d6ea469312395409685cbdd7a37e3f3dd2e741887aef32826a035b');
INSERT INTO public.callgate_executions VALUES ('ex_0663844383bf56396bc57b1711', 'a0bb63398f0902f3f1e830f5103bb594', 0, 'a0bb63398f0902f3f1e830f5103bb594', 'd199b699e88bb3c4761312c7fb661c0d', '41409eb243d8c8bbc0a7da229d432c90', 'acme', 'alice', '会话-1', 'gift', 1, 'SUCCEEDED', 1, 'e3db6e1469a6838c68f7fde5e59652d4', 0, 0, 0, NULL, 0, 1798269579.808513, 1798269579.808513, 1798269579.808513, 1798269580.808513, 1798269589.9085128, 1798269579.814474, 1798269579.814474, 1798269579.808513, NULL, 'gift', NULL, NULL, NULL, NULL, NULL, NULL, '\xb790495b622516e22b9b08090fadd0c513ec89e9b60e411366bde54d165e42aeaa12e89810de6dcc2a5cc5ccde88730b2e93107b5badf9bc1717d2c461e0a3567d67b0df004874dfa6a43cccc16811ad10d269ec9e150f822eb6a0b1de8cb363f75d7775756e158549a45fa8efc951f5b4c313655052d2dc7fa4e913cae61ddc541a8554bf7a44bdfc9c0b77d2a40662854f261b2e39bccd7c54ea9b9967a75aac8f87d830c148fc0af1e2459eb9693d85904bd9692a06c9aa5ec0d87d879cf06490819e3db01664944c5b37ca78a63fddb0e1d942dfcff1df6bc142', '\x492e0b96eb8bb076679fbbd65f633d2f7ba6fea232b879e06fa25f5e4be4c2565097f1b5660eca91cf942b123b45976345db7b4134662325dd88f8a880f633b6afcd60cafbdaf1f31ad6d08e7cff9be75ec5fad9caee056bfe5e3515e9ed9aec0f86af0cfe8d47be9a9ae8ac6aac0f698cc1244ec91d1728a38b8788e0a85579c532ea4da34b513e396c416b027d6346c7e1c577e3e806019d1854c35522a75b88fd38c8003e63357dc6cb5b82117ea705a0c14e2a002f88265fa277070f96ce40a0284a0bc49a832cffacd844bb5610');
INSERT INTO public.callgate_executions VALUES ('ex_06638443850629fe0029e7589c', 'db93f9ee1be6b2896bc003dda2962819', 0, 'db93f9ee1be6b2896bc003dda2962819', '20ad68ab9313fbbf766b82638140ab00', 'cad22c9911fe1b1c0f18a774ba4213c0', 'acme', 'alice', '会话-1', 'pay', 1, 'SUCCEEDED', 1, '539fdeb70d02d5c0dc921104171a06dc', 0, 0, 0, NULL, 0, 1798269579.892817, 1798269579.892817, 1798269579.892817, 1798269580.892817, 1798269589.992817, 1798269579.895171, 1798269579.895171, 1798269579.892817, NULL, 'plan-1', NULL, 'pl_0663844384c0ffe04a8dc007b6', 'small', NULL, NULL, 'f1f12417d8570945ad41536bcee3dfad', '\x1e8ad6128a4f23fcdfbe4ab4cf6813b13605d9f7fc01347b0397948522cb4c5b19648be3899da18bebb47a28e9dd618b06e3673d99be3c22f315a9afe941ace887aa282268f8061bd4b756a01ad68342a02970ed91d6bf67fb629248b930be29121b4355d936861dad17f3fcc370d9bc48a8a37d7fd66a914dd8d59c55ae06b0701ba17474efd3110b3edf6e4897f6adca8fc5b8edfc6c04686a83996e82e59995b63661ff00f6926cbe9e9015f66f651014d73111270379ca6f784f89ca8a1ffdac588912e7949fb41f4c37bcb2f44b3b4cd1fc56e778659c01e789a4f3d5893fe705ee5e0c23bf92d4bcbb33128fb476b2', '\xd0f03e0a284595ca16cb7a28232dc0cdc99274ec188701a6987e7064c8400537fb230846759c90327a4317a49f2492f7ae816a4929bb0bc9ccf51cf7fc888395f1b0788bb681395e29bb71bb7a55462da8e829a81c8580adcd81921a8b168bd723cc99d662cb52d97dedaebb4cda12b209bd06f6e0792f47f7db488fa8e9b4368ccb1c6f69ce17138cc67315e5cb79cc8d288029c7986399643d082a4545889ef46a0dab5a4e65f8874dc6ae1df4e35d8ebe72932342a3746b10a826b5505cc7476b530041befdd51a2c73a547e696ac3895e6908d4212b2782ce63b8e8ccbca8a6b520d7a0267737c255f10e355da7378928dad69a6cb22c64cf3d132cb0107d9613f5947ce1afe73ee8283673ac4386c9207b424');
INSERT INTO public.callgate_executions VALUES ('ex_0663844383805ad57392575bfe', '0e2a989647ea1f0df49e34d2d01cfb5e', 0, '0e2a989647ea1f0df49e34d2d01cfb5e', '2594d9b1b867ab967b931aadfc1364ab', '15933ec99747941b812b3ee194aee7aa', 'acme', 'alice', '会话-1', 'transfer', 1, 'ACCEPTED', 1, 'd17c249ed54e63ded7f8e498f083b336', 1, 0, 0, NULL, 0, 1798269579.789238, 1798269579.789238, 1798269579.789238, 1798269580.789238, 1798269589.8892379, 1798269579.791399, 1798269579.791399, 1798269580.0392675, NULL, 'accepted', NULL, NULL, NULL, NULL, NULL, NULL, '\xc2071fadde8496a4a09a5f8103e90bbaf829c8aa2cfcbada9eeea8108b1b69cdd9abfa9219b990dd3ef0886fb251b86da9a19ef49f9266f308953a91392ad250c03bc14a4cd3820e1ac6a1ea81a4e42cfb8a1d8a1c700118926a1e4dfdaadc37e8720bbedae3e1d891fc80f01c96ef8eaec4f2ab96b05d802566b951a8b56085b91c0d66bfa0219f52a6a22c33f97f6f8f498ba148b0f1451a38c401e12080ec41cf76159bacc711806fd2f2750c6f563818b6e2c7e31a7415bc5a98c9a6d23a7da0750631cd0667bb7fad1e646e9881926fd610da7fa9d0277a50d79c66a9b5f0cdfc6d', '\x227a6f2ab1439320143d5582af87226b959b9d783b75c4d867b8e57d4c8a690d47078cb677c901fcf4d22e7dfd723fa261b669bef9a52325a12c4a71ba3e285ecddf686d2b11ece6e4d10b2beaba56ae6e545c685dfafb806eb0fba6f5df290225798ae230a93c9feaeb5709d5605a4a3291178d9115d308136871fa2846f4379f7b2d98a65d375904e2cce5d8018784a4acee02bfbe1b020b624880371052b75731f45cdad5c5d7c9d0386b1d23e964f7ffe89fd1dbd3b3c4bd5652124b11545b9d294684a2f32a85f4bd21a17fa11ba0e9877b6245bd5e');
INSERT INTO public.callgate_meta VALUES ('tallied', '0');
INSERT INTO public.callgate_meta VALUES ('data_key', '8df567ecacb2c7fa049a39a310d70e83e4c42580de7e41ae3f9d8d81affb462b139f66a342fdddfdf48826812f87f272f39a3cd44398a97e989f664795b51d7a');
INSERT INTO public.callgate_meta VALUES ('anchor', '0::91a69fd105bc0922f18268fdba06ed4c');
INSERT INTO public.callgate_meta VALUES ('head', '2:d71556e159a96b25d9706eb318c6d3d9:eabb11b35166af9f02f7118b8a62b207');
INSERT INTO public.callgate_migrations VALUES (1);
INSERT INTO public.callgate_plans VALUES ('pl_0663844384c0ffe04a8dc007b6', '32c6cfdd3826a78e7e08628ecc611a89', 0, 3, 'both', '97203d2a0ef23a916a508d7e35fee352', 'acme', 'alice', '会话-1', 'waiting', 'forward', NULL, 0, 1798269579.871281, 1798269579.948469, '\x481096327bf7508514d47c83d384b8a0286ddb59f1604c5deee992effe14115a9e8d0d6859a456495b6c0b5a488c994a87f405278140b23d530ba83b265f201b8b731eb288461ae07a1174b95fd9bbc6f4661c4848152c8d39f734b56f5c6e0548ba796b7c30d8759391efa37b5c8bc3bfa00ad061684f1b4a4749963cd56f832cf2ff11b4c9f22e1de441b9c51c6e6b0b9c245e3a3ad13fb9fa43157979fc25e9d59509971128904f2bef05f9dedc55cb94b89e6425132b9b9cf2052d0a85761a96de8a8eb658d68e4d47aa3c31bd125fc530dd7f2b5716a3f6125f19cfe031592eb1e07ed008a86ce41934433d13620849b6c5d27de7d361c7425fcd14a94f2dbaa20f1bf16226fea87e2f02c0a919ecfcc02115342b6f854d15a6bd782362515add0539b73750a6cb5566779bd48ff20051525c', '\x4d2e6353e5f9e5ac780330f2f980dbd767fc0a10a0bf7bf4c84e87312a3f650f7bc0e285bac31b026cc721d3bb178cf0fd1f4d22950b57ac6d6d417c77b9df3b5f7710fb24');
INSERT INTO public.callgate_revisions VALUES ('f958781e5455fa00f3ea59e6a88fe005', 'ev_0663844380f1e74d008c031408', 1798269579.624406);
INSERT INTO public.callgate_revisions VALUES ('31a3cd7428dc154b27db247a2a5fd92d', 'ev_066384438181a7759822dfe56e', 1798269579.661298);
INSERT INTO public.callgate_revisions VALUES ('d00f1569ad9f5cc053af67c25b3b75c1', 'ev_0663844381e3c057811c6b428e', 1798269579.692849);
INSERT INTO public.callgate_revisions VALUES ('e7e5d1ac71368287ace77cdfed78c2f1', 'ev_06638443825c968b829fdebc83', 1798269579.715445);
INSERT INTO public.callgate_revisions VALUES ('2b313bceb2560b101dd4ca41ac3db153', 'ev_0663844382da49ab66746c444d', 1798269579.748448);
INSERT INTO public.callgate_revisions VALUES ('e14855c98b729986b7b6547caf66e47f', 'ev_0663844383090a13a2de1ece39', 1798269579.758385);
INSERT INTO public.callgate_revisions VALUES ('ed052bc9879171a0b3b84baeb575a5d3', 'ev_066384438345d7e819f01fee09', 1798269579.7742);
INSERT INTO public.callgate_revisions VALUES ('15933ec99747941b812b3ee194aee7aa', 'ev_0663844383812075564df0d5e7', 1798269579.789238);
INSERT INTO public.callgate_revisions VALUES ('41409eb243d8c8bbc0a7da229d432c90', 'ev_0663844383c7522fe412c0ddcf', 1798269579.808513);
INSERT INTO public.callgate_revisions VALUES ('f7d14a5755ffb5a13ac44f33e1210021', 'ev_0663844383c7522fe412c0ddcf', 1798269579.808513);
INSERT INTO public.callgate_revisions VALUES ('7cc3f76389dfd7712c8693ff3d775b5b', 'ev_0663844384114b7692b3a3749f', 1798269579.834384);
INSERT INTO public.callgate_revisions VALUES ('59e0e1dd512990f3391549093aaf76f9', 'ev_06638443845ca74fa05d7a97ea', 1798269579.8485);
INSERT INTO public.callgate_revisions VALUES ('cad22c9911fe1b1c0f18a774ba4213c0', 'ev_066384438506f83fc136d41162', 1798269579.892817);
INSERT INTO public.callgate_revisions VALUES ('4585c22b676132482ec2a6dba3c5c03d', 'ev_066384438566e75a57dafd9227', 1798269579.914935);
INSERT INTO public.callgate_revisions VALUES ('f754f03a4876517cbd3dcdf84dbb81c1', 'ev_06638443867781773a2a17d91a', 1798269579.996982);
INSERT INTO public.callgate_shares VALUES ('f7d14a5755ffb5a13ac44f33e1210021', 'ex_0663844383bf56396bc57b1711', '0', 4951869579.808513);
INSERT INTO public.callgate_steps VALUES ('pl_0663844384c0ffe04a8dc007b6', 'large', 'forward', NULL, '\x388f3494573a158eafaecf02a2914e91bb1515c36d716a526d1a905dad42bc266e3a62069177b7878608610f38eb1c9de596a4cb1a99d60a6f1282141c5d6ba8ccd8901db4fd1fc38184dfc8ee2b21af6a40bad650324042be5597d3d05fc1f792434aaba83c924475eaa301f8142069a6a5869040d2c6d19f8f003de1b9e511b4f5d0749b72140b7591f68fa70cd93b7b72c46dac310e4100a5e517727eaf177b4cf55eb3f9619b62e7dc6a5cf97d1ca1b1d8fef9b5da80138ac01f716b4848fc8d00988595dc52ce6deef58c35995961b8b7c56fe5051f9cf1023a5e91c084e60980563f80e8725bf042abb37c67432a8c861d907bb9a35b8663cf6a6f0c8f7528fb6f7426ec9a6d353aa54e229c1855f0862178d4cf13ac41342ffa986f3d641e710845395aba120723543b6784eb393efea92d98399cdad7be05e44e90dcef441e9cfae3cb3537bf8ade434daf711c5a42af0ba1dacc888c5bced8350d2f4fd8a01192b9ec98dd4211f0ac67eb7c9a84a3824ee15ebb130f9ebce44059bb82a8973f9a2809bf94472a1dc71287157ed3f1d8273a5d5480f2c4d38b469733730d456ad7ed4b4cd441b1db741ec684efc38975b5c96e340c22afbc7b3b58965ba1948957159f6efea6515cf215ff54ace403891dd577ba463684eb48914c3100eb80305fdcbf5af26cdfb5b1a9aa127b5a742825c4b628241e9cbdbf441cec7a84a854515db7da2cea930627266f06db3192783ce7615e7ff223637683579d3c0afb48d102d7ceb45b28959b640184271b6607c564b28a0f67881177039664e3e58716a94c5c9684d62d');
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
CREATE INDEX audit_events_link ON public.audit_events USING btree (link) WHERE (link IS NOT NULL);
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
