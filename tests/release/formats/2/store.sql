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
    gives_default smallint DEFAULT 0 NOT NULL,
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
INSERT INTO public.callgate_api_keys VALUES ('key_0663e6ad2af921c9b883670e5b', '4e527e87eb01cdf84739ca280b404f98', 'acme', 'alice', '{"permissions":["pay"],"roles":[],"name":null,"attributes":{}}', 1798692259.166811, NULL, NULL, '9c14e6afc41d000aecfded72b46cea63');
INSERT INTO public.callgate_approvals VALUES ('ap_0663e6ad294e13468b9645cdb6', 0, 'fc0e6bb9482ff90f2400a7b92586cd8a', '0a4e1b7dd6a8f544302c49eac538b7d8', '951e5cdc3f501c8367ab5ddedd533f96', '76bf4b237c911b805d17a40854f34550', 'acme', 'alice', '会话-1', 'pay', 1, 'pending', 0, 'approve', 3153600000, 1798692259.052606, 4952292259.052607, 1798692259.058367, NULL, NULL, NULL, NULL, NULL, '\x307c89e5da6816bd7b3ed2fcd2abb96f18f63d14695a466200000012be66f2d33c616ae68acee140950447ae28baa0bf6534d23380db502a5766a137d4f65bd5751e229e914a7d9b8f342d8d9dc6cb0cd830b921d3f28634b0c90fb305bab1ed05a4a8e5b7faa6006f5322391e637f31daa4ec59e7a9aa0688f387a1294e66ec0502f79228e826901823a5d4b8ddf321b1480b74da07b9fed7be92005103d8d18ba02c9af1d2ed58db5a0962f1f0f1b8625f0127d784f7a25d7fe154ec86ec360bf3acc1ac2b43d36aa86a28c443c332fa28fc2c65ba712ef36d1b042a8968bd4a18548b198875680f2c116bd0e60750b2977583fc4eb7323697081c42b1f1ae9586c2c185a8e60a8fa2b7acd20f68be45fae557589be0a6ae94d9e101d449fbe5f9d34a4b9cd3673177d66fb62c00d9ab87ce3bd47817aad54bf590f09317989b91d689c74f64bce20fc33d6eeb70fdcd391fcefedd5315444953fbe6cc8ce259c515aaa5c1c9ae93e603de0b913ac9b1f53a97e51b5420da733c83c6061bb78bba619f9aecee90', NULL, '53f85c5767cf69719aa9', '["approve"]', '[]', 3153600000, 1, NULL, NULL, NULL, NULL, NULL, '72443813c0db8f67282a8387a5f1e72e');
INSERT INTO public.callgate_approvals VALUES ('ap_0663e6ad29644122dad3333855', 1, 'fc0e6bb9482ff90f2400a7b92586cd8a', '694f5249d66a4404e9127889756e9742', '5ca0eaab369a1aa2dd5bedd6bd67b402', 'eb0a80284f861bc9977f6d24e30ea103', 'acme', 'alice', '会话-1', 'pay', 1, 'rejected', 0, 'approve', 3153600000, 1798692259.060694, 4952292259.060694, 1798692259.065671, '王经理', 1798692259.064487, NULL, NULL, NULL, '\x307c89e5da6816bd7b3ed2fcd2abb96f18f63d1469b0d3a6000000134da98aad5c3e0d4426de58e0cafeade7da3dbe7460beeef82195a0e61aac1ad16024182f500199acc7c705403ac29616a25dbeaae00c034d9e9168f18681e2f97d75f8e2aab8e577d733e509300456e41868e7d3f1424e49504ec5b631b828b621d2d9ee13048e83d739cdf0f56392cf9f4fb7cbeea9f7e957ff60f75e5ad2faa0ecd47e3459a951f17f3fa27056540a4c931bc89688a9017c4f37a61dfaf7a11fff3fb37382f2b73379e041533ef47f61748e075bcd66303162a8bb1b234d62cd3e55c7b2b169537b8bcac67af9fbe6a2cdce19f9cc619809cf7a5452e8e851c38a378767c3fe9c5a34d75492a2a71ff236fd1aa76c44ce7cdc924a79408b751690834b6031f6cfd59d20db2c3398f66a6c059ab0ef59dccea7f66e12fe73b565d5c323ec03b7599f445dfc3dc797a601576d2a968ce82bc8db66053ef608eb3dfe3e385b7c461ae9ad2add3bc62647e9ab2997f02a020890fd5fd0801ba4e73936f5b65e044af2bfe6436608ac502251951f8f6550438c7455dbee3d79', '\x307c89e5da6816bd7b3ed2fcd2abb96f18f63d1469cc4b8700000014bdbffd2679001d7497834cf766b474f2cb891efd067487d79828bf', 'e7f4d42e75201295d990', '["approve"]', '[]', 3153600000, 1, NULL, NULL, NULL, NULL, NULL, 'e16d2f09f6ba9ddd68152ca18390e4d6');
INSERT INTO public.callgate_approvals VALUES ('ap_0663e6ad2a1a423ab90c98c4c3', 0, 'fc0e6bb9482ff90f2400a7b92586cd8a', '5c34ba059935bd8a96870458b8db63b5', '160dbf4d512f64236d5e8fcd59621d65', '5fba853efc9d17eebb71fd06fb9aade4', 'acme', 'alice', '会话-1', 'pay', 1, 'pending', 0, 'approve', 3153600000, 1798692259.105377, 4952292259.105377, 1798692259.115461, NULL, NULL, NULL, 'pl_0663e6ad299e63b0465b732609', 'large', '\x307c89e5da6816bd7b3ed2fcd2abb96f18f63d146c77d37a000000187059a874f39efab4d980af9ea54cc3e281ff3207c2337e6ebe1bca35576c838495e26f20fb1f348cbd367067dc8a51f7353e11fc2fdc339d07d29654f97d2d8ab7159ab857aa0146e83473e0683cb05d79eaa7e18297b8a9ae028c8eb0b1edaf21910749eafde210ec71d31eee11fdc417c5d6def9b77c7e997008d9160a0250384af7b8c9f51399c8b8a0c2d4920a7b6b2dda5626709b0aa529d9284558042622d6315ff32d5db53be59205d82b6ff141eeef86fab02a62e546942f5c9d33e669b64cb81487105ce1c422d6e401a160f4b4688f6d6cf9f6753cd0540a01a245878c4199ccb32e46c4fa2e333603c352e83208399bb098dc6ac8009bd4e9e798e877e163b8ad59f1cd640daedfce1cddfcec3f2933036d1d384017e7e36454ec9f5645afca200ee80bd9548a4e9ab4fb53fd3a88c20e72918581b4f5c98ac1ba055b899af13c6350c4c7463030ac096f1eaddc37432d13b79de1f0482563cc4692cdfe0f3eddebd903d14c8c2e4e2764cc400f66ab8d08d9658fe6', NULL, 'b10e7245cf2a7600e5eb', '["approve"]', '[]', 3153600000, 1, NULL, NULL, NULL, NULL, NULL, '9417d5dd07ef56357f4ff873742c6409');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e6ad26e872667a1091aa5e', 1798692258900082, 'claimed', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_0663e6ad26e781762d0e5930b6', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"paid","amount":50,"memo":"退款"},"gates":"tparbevlw"}', 'ba028f5c26ea042c8ce4c1f817d77479', 1, '51e33eb04ed2 b94151be3afa d08464bde1e7', 'ab24c604027070119bd81bf1041e98c0', '193ad88f17f6a9bb383116b08a0cd8c1');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e6ad27371ef6fde8177b7b', 1798692258920222, 'succeeded', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'succeeded', NULL, 'paid', 'ex_0663e6ad26e781762d0e5930b6', NULL, 1, 0, 1, 59748, '{"purpose":"退款","arguments":{"order":"paid","amount":50,"memo":"退款"},"gates":"tparbevlw","cause":"returned"}', '666a558bd19f05be4ce06ddb4fac55d6', 1, '51e33eb04ed2 d08464bde1e7', 'ab24c604027070119bd81bf1041e98c0', '193ad88f17f6a9bb383116b08a0cd8c1');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e6ad275d00287bc622cead', 1798692258929920, 'claimed', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_0663e6ad275c36749c4efdef44', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"declined","amount":50,"memo":"退款"},"gates":"tparbevlw"}', '9f570dfff62abab1c838eccaa230f0b6', 1, '1ef7678916d2 934148a45f7a d08464bde1e7', '67cfa003b9cc30a9cfa1aaf91fb51f4e', 'ba42b3f89a51e89680d931a76a2e8891');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e6ad27687dba15cd6d7d44', 1798692258932861, 'failed', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'failed', 'NO_FUNDS', NULL, 'ex_0663e6ad275c36749c4efdef44', NULL, 1, 0, 1, 9000, '{"purpose":"退款","arguments":{"order":"declined","amount":50,"memo":"退款"},"gates":"tparbevlw","cause":"declined","message":"余额不足"}', 'cfc0a544f513262698bdfd5ed352c23f', 1, '1ef7678916d2 934148a45f7a d08464bde1e7', '67cfa003b9cc30a9cfa1aaf91fb51f4e', 'ba42b3f89a51e89680d931a76a2e8891');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e6ad278c01b9338c43c82a', 1798692258941953, 'claimed', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_0663e6ad278b42bf3cd44de0a7', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"unavailable","amount":50,"memo":"退款"},"gates":"tparbevlw"}', '4aaa8ba7b8f465afbd7bfd1c8b0c0754', 1, '7af0d4e9d799 a8996f0931eb d08464bde1e7', '5dc828a8d1480b74ce1dc4aa7315f8d1', '62b354e3f6bc3b09f8435b88722fab35');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e6ad2794a078943faf6ea3', 1798692258944160, 'failed', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'failed', 'UNAVAILABLE', NULL, 'ex_0663e6ad278b42bf3cd44de0a7', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"unavailable","amount":50,"memo":"退款"},"gates":"tparbevlw","cause":"unavailable","message":"The system is unavailable, and nothing happened."}', '76e3d2ded0d958218d331ee45029da01', 1, '7af0d4e9d799 a8996f0931eb d08464bde1e7', '5dc828a8d1480b74ce1dc4aa7315f8d1', '62b354e3f6bc3b09f8435b88722fab35');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e6ad279ff8404093f791da', 1798692258947064, 'call', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'failed', 'UNAVAILABLE', NULL, 'ex_0663e6ad278b42bf3cd44de0a7', NULL, 1, 0, NULL, 12461, '{"purpose":"退款","arguments":{"order":"unavailable","amount":50,"memo":"退款"},"gates":"tparbevlw","message":"The system is unavailable, and nothing happened."}', '9a1bb717996a73293f456d9a72bb8c6e', 1, '7af0d4e9d799 a8996f0931eb d08464bde1e7', '5dc828a8d1480b74ce1dc4aa7315f8d1', NULL);
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e6ad27d54ff06ac87a04e5', 1798692258960719, 'claimed', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_0663e6ad27d488f31e847e4eb7', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"lost","amount":50,"memo":"退款"},"gates":"tparbevlw"}', '01d8964239cf5b56f35d3d6f1069e438', 1, '5b4121552e11 d08464bde1e7 da259603ef62', '574f24ebf1b9f45f77c9b5038846256d', '0931ffdd7419ca3d03088a5cbc92a748');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e6ad27dbf866783e6fa8e5', 1798692258962424, 'unknown', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'unknown', 'OUTCOME_UNKNOWN', NULL, 'ex_0663e6ad27d488f31e847e4eb7', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"lost","amount":50,"memo":"退款"},"gates":"tparbevlw","exception":"the tool: ConnectionResetError (at release/shop.py:58 in book)","cause":"no answer","message":"It isn''t known whether this happened. It won''t be done a second time."}', 'a35dfc04a9c609fdd0274d97c709adea', 1, '5b4121552e11 d08464bde1e7 da259603ef62', '574f24ebf1b9f45f77c9b5038846256d', '0931ffdd7419ca3d03088a5cbc92a748');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e6ad27f56855e9a6baa664', 1798692258968936, 'call', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'unknown', 'OUTCOME_UNKNOWN', NULL, 'ex_0663e6ad27d488f31e847e4eb7', NULL, 1, 0, NULL, 21028, '{"purpose":"退款","arguments":{"order":"lost","amount":50,"memo":"退款"},"gates":"tparbevlw","exception":"lookup hook find: ConnectionError (at release/shop.py:65 in find)","message":"It isn''t known whether this happened. It won''t be done a second time."}', 'a69580fb807bf3cfce70bc70c2d2ed5a', 1, '5b4121552e11 d08464bde1e7 da259603ef62', '574f24ebf1b9f45f77c9b5038846256d', NULL);
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e6ad2828d5bfc0dcfc6f09', 1798692258982101, 'claimed', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_0663e6ad282812670275e154c9', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"keyed","amount":50,"memo":"退款"},"gates":"tparbevlw"}', '330b965bf92a30015eba7a3417d3e8cd', 1, '7991e322ef83 b70cfff9c094 d08464bde1e7', '5a0a090410656dae155c4c3dade872bd', '64ff3aa8ea9f4829a19e7f8b263fa023');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e6ad28307c4b5c0bc30bd4', 1798692258984060, 'succeeded', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'succeeded', NULL, 'keyed', 'ex_0663e6ad282812670275e154c9', NULL, 1, 0, 1, 12911, '{"purpose":"退款","arguments":{"order":"keyed","amount":50,"memo":"退款"},"gates":"tparbevlw","cause":"returned"}', '5bb290dc644634ee21e3fbe6ff72a145', 1, '7991e322ef83 d08464bde1e7', '5a0a090410656dae155c4c3dade872bd', '64ff3aa8ea9f4829a19e7f8b263fa023');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e6ad284bc8e8dc6d585626', 1798692258991048, 'claimed', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_0663e6ad284aefbc0e2c2f6ef1', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"undone","amount":50,"memo":"退款"},"gates":"tparbevlw"}', '6032a4713bedca300b0a3503d0bc999b', 1, '513c16846c13 d08464bde1e7 fa11124499d8', '928f5af8cc47a9a46dc9cd4c67912a45', '3830404d5163dbf0864cedb98f71e990');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e6ad28528f9e0b5090fca5', 1798692258992783, 'succeeded', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'succeeded', NULL, 'undone', 'ex_0663e6ad284aefbc0e2c2f6ef1', NULL, 1, 0, 1, 7154, '{"purpose":"退款","arguments":{"order":"undone","amount":50,"memo":"退款"},"gates":"tparbevlw","cause":"returned"}', '5228395c34c4ee20a7b1104432381617', 1, 'd08464bde1e7 fa11124499d8', '928f5af8cc47a9a46dc9cd4c67912a45', '3830404d5163dbf0864cedb98f71e990');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e6ad28b636d7e5339b08d9', 1798692259018294, 'claimed', 'acme', 'alice', '会话-1', 'reverse', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_0663e6ad28b55e5c82c327f873', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"reverse undone","amount":50.0,"memo":""},"gates":"tparelw","compensates":"ex_0663e6ad284aefbc0e2c2f6ef1"}', '02d595fff8ac145c39a256415a8080bf', 1, '191d038b6a7a ba81513ff598 f1c6566bda0e', '80af6bd29918f1245b19489ac74ad47c', 'f2cadf8d0c1a8fd378775cc36fb74c6c');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e6ad28c4a08d11225dfaaf', 1798692259021984, 'succeeded', 'acme', 'alice', '会话-1', 'reverse', 1, NULL, NULL, 'succeeded', NULL, 'reverse undone', 'ex_0663e6ad28b55e5c82c327f873', NULL, 1, 0, 1, 26532, '{"purpose":"退款","arguments":{"order":"reverse undone","amount":50.0,"memo":""},"gates":"tparelw","compensates":"ex_0663e6ad284aefbc0e2c2f6ef1","cause":"returned"}', '35a3cf265012f63236ec67a8c590f05c', 1, '191d038b6a7a ba81513ff598', '80af6bd29918f1245b19489ac74ad47c', 'f2cadf8d0c1a8fd378775cc36fb74c6c');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e6ad28cacf47a8b3d01470', 1798692259023567, 'compensated', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'compensated', NULL, 'undone', 'ex_0663e6ad284aefbc0e2c2f6ef1', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"undone","amount":50,"memo":"退款"},"compensated_by":"ex_0663e6ad28b55e5c82c327f873"}', '0a741890d11bd72086816b7884d0482c', 1, 'd08464bde1e7 fa11124499d8', '928f5af8cc47a9a46dc9cd4c67912a45', '3830404d5163dbf0864cedb98f71e990');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e6ad28e45a51a3ec4eb880', 1798692259030106, 'claimed', 'acme', 'alice', '会话-1', 'transfer', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_0663e6ad28e36bd3804a968f36', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"accepted","amount":50,"memo":"退款"},"gates":"tparbelw"}', 'e86d2e04daa26b8f896bd787d8e6169f', 1, '57aa43072c5a 93f17e11faf6 d08464bde1e7', '96c2a3d527cd559ac78328fc0778e05e', 'db43a142ae1b9bed1d61a8566ecb8c2f');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e6ad28ed69b5c6f9f398b3', 1798692259032425, 'accepted', 'acme', 'alice', '会话-1', 'transfer', 1, NULL, NULL, 'pending', NULL, 'accepted', 'ex_0663e6ad28e36bd3804a968f36', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"accepted","amount":50,"memo":"退款"},"gates":"tparbelw","cause":"accepted"}', '156071be75e448a5845f4605a89e3e5f', 1, '93f17e11faf6 d08464bde1e7', '96c2a3d527cd559ac78328fc0778e05e', 'db43a142ae1b9bed1d61a8566ecb8c2f');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e6ad28fc9a72b585511d9f', 1798692259036314, 'call', 'acme', 'alice', '会话-1', 'transfer', 1, NULL, NULL, 'pending', NULL, 'accepted', 'ex_0663e6ad28e36bd3804a968f36', NULL, 1, 0, NULL, 9796, '{"purpose":"退款","arguments":{"order":"accepted","amount":50,"memo":"退款"},"gates":"tparbelw"}', '8ad1d463d87c6c978bfbfcbddf9a2528', 1, '93f17e11faf6 d08464bde1e7', '96c2a3d527cd559ac78328fc0778e05e', NULL);
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e6ad291ff257afa5dcd170', 1798692259045362, 'claimed', 'acme', 'alice', '会话-1', 'gift', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_0663e6ad291f2c2bc144793f60', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"gift","amount":50,"memo":"退款"},"gates":"tparbeqlw"}', '9a5b020ee53e22d4eb889a9850eb0a00', 1, '9685d3826f5e aacee9409a26 d08464bde1e7', '47356dad0d685c35226da3b998394367', '99a79b194debe8fc9bc3c15fb6f9c9eb');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e6ad2932ce73f31641891d', 1798692259050190, 'succeeded', 'acme', 'alice', '会话-1', 'gift', 1, NULL, NULL, 'succeeded', NULL, 'gift', 'ex_0663e6ad291f2c2bc144793f60', NULL, 1, 0, 1, 8528, '{"purpose":"退款","arguments":{"order":"gift","amount":50,"memo":"退款"},"gates":"tparbeqlw","cause":"returned"}', '6270f9b6b8412c991d6d03f7cdb97e88', 1, 'aacee9409a26 d08464bde1e7', '47356dad0d685c35226da3b998394367', '99a79b194debe8fc9bc3c15fb6f9c9eb');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e6ad294eec107e5539463d', 1798692259057388, 'approval_requested', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'needs_approval', NULL, NULL, NULL, NULL, 1, 0, NULL, 5300, '{"purpose":"退款","arguments":{"order":"asked","amount":600,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","switch":"passed","budget":"passed","resource":"passed","approval":"needs_approval"},"asked":"approve","preview":"pay(order=\"asked\", amount=600, memo=\"退款\")\nMove money.","approval_id":"ap_0663e6ad294e13468b9645cdb6"}', '04c83522ebcf65f45e6c1e0171148598', 1, '34e8c1606cb9 69f9ce2a09d1 9269cbaf2449', '7f21990252bbd3309afdc48c197bc8da', NULL);
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e6ad296526bfa34fe14d80', 1798692259063078, 'approval_requested', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'needs_approval', NULL, NULL, NULL, NULL, 1, 0, NULL, 2942, '{"purpose":"退款","arguments":{"order":"rejected","amount":700,"memo":"退款"},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","switch":"passed","budget":"passed","resource":"passed","approval":"needs_approval"},"asked":"approve","preview":"pay(order=\"rejected\", amount=700, memo=\"退款\")\nMove money.","approval_id":"ap_0663e6ad29644122dad3333855"}', 'ea01e74a6fadd79dff9a1b18717ec0b6', 1, '4e663988d3dd 6403e4781754 dff539051f59', '94b35e4e302e6cfa2cbcc922cb99defc', NULL);
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e6ad296ca366ec9745600f', 1798692259064995, 'approval_rejected', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, 0, NULL, NULL, '{"purpose":"退款","arguments":{"order":"rejected","amount":700,"memo":"退款"},"note":"太多了","by":"王经理","approver":"王经理","was":"pending","approval_id":"ap_0663e6ad29644122dad3333855"}', '9e15195ea3aa4854ec3ae0499aef17d4', 1, '4e663988d3dd 6403e4781754 6748a3ce664a dff539051f59', '94b35e4e302e6cfa2cbcc922cb99defc', NULL);
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e6ad299f4a06b6cb1bdadd', 1798692259077962, 'plan_started', 'acme', 'alice', '会话-1', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'pl_0663e6ad299e63b0465b732609', 0, 0, NULL, NULL, '{"purpose":"退款","plan":"both","steps":{"small":"pay","large":"pay"}}', 'd06fac95cda688789820e92c7a2246c6', 1, NULL, 'aa9ab631fd24c5386eaf443280ff3da9', NULL);
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e6ad29dc047701189c4731', 1798692259093508, 'claimed', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_0663e6ad29db24680c1a9d3edb', 'pl_0663e6ad299e63b0465b732609', 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"plan-1","amount":1,"memo":""},"gates":"tparevlw","step":"small"}', '2d5cf615ea1e804d913fa856503609ae', 1, '141c27abb084 bc4448a8edeb d00ae35b6056', '77aa3350ab5b312635a0108f8373e9fe', '5d308ac2a90cb86189fd6dd5f06320d9');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e6ad29e75b5c6455aa1e20', 1798692259096411, 'succeeded', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'succeeded', NULL, 'plan-1', 'ex_0663e6ad29db24680c1a9d3edb', 'pl_0663e6ad299e63b0465b732609', 1, 0, 1, 9322, '{"purpose":"退款","arguments":{"order":"plan-1","amount":1,"memo":""},"gates":"tparevlw","step":"small","cause":"returned"}', '435369650ee58217e8eb5739d053c2ad', 1, '141c27abb084 d00ae35b6056', '77aa3350ab5b312635a0108f8373e9fe', '5d308ac2a90cb86189fd6dd5f06320d9');
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e6ad2a1b36a02066d55659', 1798692259109686, 'approval_requested', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'needs_approval', NULL, NULL, NULL, 'pl_0663e6ad299e63b0465b732609', 1, 0, NULL, 7270, '{"purpose":"退款","arguments":{"order":"plan-2","amount":900,"memo":""},"gates":{"tool":"passed","permission":"passed","arguments":"passed","replay":"passed","switch":"passed","resource":"passed","approval":"needs_approval"},"step":"large","asked":"approve","preview":"pay(order=\"plan-2\", amount=900, memo=\"\")\nMove money.","approval_id":"ap_0663e6ad2a1a423ab90c98c4c3"}', 'b72e8fedb16f673b0863e8f3e72c3f6c', 1, '02af8b8e594e 85886ddfcf58 9dc18d5636dd', 'e9b66c1632f3e9b1868d4779dc42d0d0', NULL);
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e6ad2aba79fa7980f58ca8', 1798692259150457, 'plan_waiting', 'acme', 'alice', '会话-1', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'pl_0663e6ad299e63b0465b732609', 0, 0, NULL, NULL, '{"purpose":"退款","plan":"both","message":"Step large is waiting for approval.","reasons":[{"code":"step_needs_approval","facts":{"step":"large"}}]}', 'd2a57cfe98927f785f1eea6c16b8c41e', 2, NULL, NULL, NULL);
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e6ad2ae5b14dace41a88f9', 1798692259161521, 'disabled', 'acme', '王经理', NULL, 'retired', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, 0, NULL, NULL, '{"by":"王经理","message":"It covers all calls of retired in every tenant.","note":"It is retired.","scope":{"tool":"retired","system":null,"tenant":null,"writes_only":false},"set_by":"王经理"}', '4a6ad97a8a2fd1ccbe5457d60c4438f6', 2, '6748a3ce664a', NULL, NULL);
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e6ad2afb548953e0b21473', 1798692259167060, 'key_created', 'acme', 'alice', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, 0, NULL, NULL, '{"key_id":"key_0663e6ad2af921c9b883670e5b","permissions":["pay"],"roles":[]}', '8306705ab788a7e44eeb92f5a346f8a8', 2, NULL, NULL, NULL);
INSERT INTO public.callgate_audit_events VALUES ('ev_0663e6ad2b10052c57dedda365', 1798692259172357, 'claimed', 'acme', 'alice', '会话-1', 'pay', 1, NULL, NULL, 'pending', NULL, NULL, 'ex_0663e6ad2b0f563caff8e6fe67', NULL, 0, 0, 1, NULL, '{"purpose":"退款","arguments":{"order":"running","amount":50,"memo":"退款"},"gates":"tparbevlw"}', '3f2ccf1066743f1637dcc0d58de2b5dc', 2, '553623598207 d08464bde1e7 f9791ca747e5', '5db945648e8f5af652b00512ee825663', '01903c771f0b6d07846b0ac1c97506a0');
INSERT INTO public.callgate_audit_index VALUES (2952983894350, 1715366610, 1);
INSERT INTO public.callgate_audit_index VALUES (236208019116562, 1715366610, 1);
INSERT INTO public.callgate_audit_index VALUES (162665411508982, 1715366610, 1);
INSERT INTO public.callgate_audit_index VALUES (75198181340700, 1715366610, 1);
INSERT INTO public.callgate_audit_index VALUES (228745182666838, 1715366610, 1);
INSERT INTO public.callgate_audit_index VALUES (185376946336235, 1715366610, 1);
INSERT INTO public.callgate_audit_index VALUES (218352858494445, 1715366610, 1);
INSERT INTO public.callgate_audit_index VALUES (229267044426215, 1715366610, 1);
INSERT INTO public.callgate_audit_index VALUES (100335290232337, 1715366610, 1);
INSERT INTO public.callgate_audit_index VALUES (86200958899165, 1715366610, 1);
INSERT INTO public.callgate_audit_index VALUES (90036451167954, 1715366610, 1);
INSERT INTO public.callgate_audit_index VALUES (13432879031234, 1715366610, 1);
INSERT INTO public.callgate_audit_index VALUES (265834155727374, 1715366610, 1);
INSERT INTO public.callgate_audit_index VALUES (49299604900777, 1715366610, 1);
INSERT INTO public.callgate_audit_index VALUES (246244316618585, 1715366610, 1);
INSERT INTO public.callgate_audit_index VALUES (8979423156399, 1715366610, 1);
INSERT INTO public.callgate_audit_index VALUES (239854965485410, 1715366610, 1);
INSERT INTO public.callgate_audit_index VALUES (203690195434234, 1715366610, 1);
INSERT INTO public.callgate_audit_index VALUES (162715266897050, 1715366610, 1);
INSERT INTO public.callgate_audit_index VALUES (174099717446924, 1715366610, 1);
INSERT INTO public.callgate_audit_index VALUES (230364350473722, 1715366610, 1);
INSERT INTO public.callgate_audit_index VALUES (201266462048404, 1715366610, 1);
INSERT INTO public.callgate_audit_index VALUES (30542762913389, 1715366610, 1);
INSERT INTO public.callgate_audit_index VALUES (118044011527964, 1715366610, 1);
INSERT INTO public.callgate_audit_index VALUES (165501523357534, 1715366610, 1);
INSERT INTO public.callgate_audit_index VALUES (167898163951173, 1715366610, 1);
INSERT INTO public.callgate_audit_index VALUES (153836159977867, 1715366610, 1);
INSERT INTO public.callgate_audit_index VALUES (133667487936387, 1715366610, 1);
INSERT INTO public.callgate_audit_index VALUES (207001462828523, 1715366610, 1);
INSERT INTO public.callgate_audit_index VALUES (274951227873752, 1715366610, 1);
INSERT INTO public.callgate_audit_index VALUES (27612404214394, 1715366610, 1);
INSERT INTO public.callgate_audit_index VALUES (162051429053837, 1715366610, 1);
INSERT INTO public.callgate_audit_index VALUES (201006724947340, 1715366610, 1);
INSERT INTO public.callgate_audit_index VALUES (113561683519050, 1715366610, 1);
INSERT INTO public.callgate_audit_index VALUES (22111157203076, 1715366610, 1);
INSERT INTO public.callgate_audit_index VALUES (34047942792914, 1715366610, 1);
INSERT INTO public.callgate_audit_index VALUES (187805653309990, 1715366610, 1);
INSERT INTO public.callgate_audit_index VALUES (96388780600410, 1715366610, 1);
INSERT INTO public.callgate_audit_index VALUES (58174281379001, 1715366610, 1);
INSERT INTO public.callgate_audit_index VALUES (49025853227631, 1715366610, 1);
INSERT INTO public.callgate_audit_index VALUES (135000929494411, 1715366610, 1);
INSERT INTO public.callgate_audit_index VALUES (39320578187080, 1715366610, 1);
INSERT INTO public.callgate_audit_index VALUES (124936628110203, 1715366610, 1);
INSERT INTO public.callgate_audit_index VALUES (68572015284686, 1715366610, 1);
INSERT INTO public.callgate_audit_index VALUES (165147808966162, 1715366610, 1);
INSERT INTO public.callgate_audit_index VALUES (114403974652389, 1715366610, 1);
INSERT INTO public.callgate_audit_index VALUES (89318517664787, 1715366610, 1);
INSERT INTO public.callgate_audit_index VALUES (135174782834585, 1715366610, 1);
INSERT INTO public.callgate_audit_index VALUES (173454625486557, 1715366610, 1);
INSERT INTO public.callgate_audit_index VALUES (14431830502568, 1715366610, 1);
INSERT INTO public.callgate_audit_index VALUES (262493045102838, 1715366610, 1);
INSERT INTO public.callgate_audit_index VALUES (161908600889210, 1715366610, 1);
INSERT INTO public.callgate_audit_index VALUES (61850740191372, 1715366610, 1);
INSERT INTO public.callgate_audit_index VALUES (146821005430616, 1715366610, 1);
INSERT INTO public.callgate_audit_index VALUES (151296913042652, 1715366610, 1);
INSERT INTO public.callgate_audit_index VALUES (205064576693656, 1715366610, 1);
INSERT INTO public.callgate_audit_index VALUES (95991125756789, 1715366610, 1);
INSERT INTO public.callgate_audit_index VALUES (109967880755028, 1715366610, 1);
INSERT INTO public.callgate_audit_index VALUES (160983086474313, 1715366610, 1);
INSERT INTO public.callgate_audit_index VALUES (122461177159150, 1715366610, 1);
INSERT INTO public.callgate_audit_index VALUES (182258936054206, 1715366610, 1);
INSERT INTO public.callgate_audit_index VALUES (18515292179063, 1715366610, 1);
INSERT INTO public.callgate_audit_index VALUES (7787713780602, 1715366610, 1);
INSERT INTO public.callgate_audit_index VALUES (52310574546676, 1715366610, 1);
INSERT INTO public.callgate_audit_index VALUES (48555328424984, 1715366610, 1);
INSERT INTO public.callgate_audit_index VALUES (55936751011175, 1715366610, 1);
INSERT INTO public.callgate_audit_index VALUES (116521626634705, 1715366610, 1);
INSERT INTO public.callgate_audit_index VALUES (269023739581841, 1715366610, 1);
INSERT INTO public.callgate_audit_index VALUES (131324432442922, 1715366610, 2);
INSERT INTO public.callgate_audit_index VALUES (93691009663495, 1715366610, 2);
INSERT INTO public.callgate_audit_index VALUES (201006724947340, 1715366610, 2);
INSERT INTO public.callgate_audit_index VALUES (8979423156399, 1715366610, 2);
INSERT INTO public.callgate_audit_index VALUES (162715266897050, 1715366610, 2);
INSERT INTO public.callgate_audit_index VALUES (113561683519050, 1715366610, 2);
INSERT INTO public.callgate_audit_index VALUES (267022667264901, 1715366610, 2);
INSERT INTO public.callgate_audit_index VALUES (174099717446924, 1715366610, 2);
INSERT INTO public.callgate_audit_index VALUES (215022515720024, 1715366610, 2);
INSERT INTO public.callgate_audit_index VALUES (95991125756789, 1715366610, 2);
INSERT INTO public.callgate_audit_index VALUES (229267044426215, 1715366610, 2);
INSERT INTO public.callgate_audit_index VALUES (274298567084005, 1715366610, 2);
INSERT INTO public.callgate_audit_index VALUES (268588762877537, 1715366610, 2);
INSERT INTO public.callgate_audit_index VALUES (121951341610721, 1715366610, 2);
INSERT INTO public.callgate_audit_index VALUES (231908304110626, 1715366610, 2);
INSERT INTO public.callgate_audit_links VALUES (1, 29, 'f77ba32572dc1e09439f6369bdc89cdf');
INSERT INTO public.callgate_audit_links VALUES (2, 4, '1e98e629b587d684d93ff1e6675436ac');
INSERT INTO public.callgate_breakers VALUES ('tool pay', 1, 0, NULL);
INSERT INTO public.callgate_controls VALUES ('["retired",null,null,false,true,"王经理"]', 'switch', '{"tool":"retired","system":null,"tenant":null,"writes_only":false,"admin":true,"by":"王经理","reason":"It is retired.","at":1798692259.161424,"warning":null}');
INSERT INTO public.callgate_counts VALUES ('c5bcd95595df9494c8d8', '1b48b3b1f5f5', '[1798692258.8593764,11,0,1798692259.0518653,{}]', 1798692259.114897);
INSERT INTO public.callgate_executions VALUES ('ex_0663e6ad26e781762d0e5930b6', '\x1c8695e94f83cf650f9358e221bc7c93', 0, '\x', '\x0098924ca5c21ebdfd7b147b6950cc8c', '\xf08424eaf1dfa6e523920b340da9f9a3', 'acme', 'alice', '会话-1', 'pay', 1, 'SUCCEEDED', 1, '\x193ad88f17f6a9bb383116b08a0cd8c1', 0, 0, 0, 0, 1798692258.90426, 1798692258.90426, 1798692258.90426, 1798692259.90426, 1798692269.0042598, 1798692258.921371, 1798692258.921371, 1798692258.90426, NULL, 'paid', NULL, NULL, NULL, NULL, NULL, '3ed3bc62d05a6ffaeea1ee15febbec9b', '\x307c89e5da6816bd7b3ed2fcd2abb96f18f63d145ff9b33500000000f32824f73c9c62ee5ac2a1698f807b00303e5ec80983dd9be6020fea81c47685dffbaaea3dfcec4c9b08c44feb3a2a5a4d49ef4b90e49de6232f0a73d496ebbf74b9c6358b661e22c5302a7718e9d8e9fcdc3fe022ffb4861881b8eccb80352ea08fc0db8d430e491468e1c0dc45cc8f6f6ca797d54558f77d4c502d656e0a911596205597df2ce61b1a5653c996401c23997d9a06866fa9d0108f2df18dcbc744abbac2aa454ad6be1903b5bfb28b683bef90037f990bdde14076e0cd5224be74a03585c7263e172279c64b5229548a9c7e5377c7ad', '\x307c89e5da6816bd7b3ed2fcd2abb96f18f63d14611e2a70000000017b856e4ec9e777ffec864beb602d0c210d74e1c15589881cd78b149beb28c85dc05329deca48531bc460741f6c7dc4c08d380c099076d761ed25e2f5279a4988d975e1c967d75762097569515e98b710d483a66a523b595a8f7ba2d16987659cc095b352e07dde7033ce4018087594834498a5b37964500d77c26a4914dc6cee33fe7845074d9da3a8d1068b4af7424ce8c3fac2d0844974d4c29a1516e153874580ea1f1a906cb4bfb0b873efa1f3ed3436', '\x7ff5ceaf5dd016cb7f80', '\x03ae9197d21cd85c3fbf', 0, 'proposal', 1, 0, 0, NULL);
INSERT INTO public.callgate_executions VALUES ('ex_0663e6ad275c36749c4efdef44', '\x24a121139031234f3ec9856ba05bfb23', 0, '\x', '\x7f4391226e74cceffe39c521314199af', '\x07bde723a820cc2b74091dc84a7be273', 'acme', 'alice', '会话-1', 'pay', 1, 'FAILED_FINAL', 1, '\xba42b3f89a51e89680d931a76a2e8891', 0, 0, 0, 0, 1798692258.930519, 1798692258.930519, 1798692258.930519, 1798692259.930519, 1798692269.030519, 1798692258.933832, 1798692258.933832, 1798692258.930519, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '\x307c89e5da6816bd7b3ed2fcd2abb96f18f63d1461c160af00000002cb1a01740f82ba1b9a89915323d1c210a73da28b568118206033d93d6dc4a382e5f2e0f335aff7291c8df94c67d07c39a611d645465e2bbceaa02f59d060a794c5a2aaf3f93e03bb27bcdf8fbdeaa9fe0db5d9bba6f8560d8b7398045f17817b97043c06ab42667dc03a376b581d26cf0f8dc071bb6fee8d03d0bcaf35d3912101863162f9d74550a480576155de7d94947a1b0f297076282da9b8dc224395f170e1d3c3911669b2dbfcfe5c1a4f095aa7b81ce3b17a7c815e09e51fb90c07c0c0bed5cd844ab6da924e69a0f2705795e5a168e1e1ce7b5967d664d6e67ad88d8272eca22185', '\x307c89e5da6816bd7b3ed2fcd2abb96f18f63d1461ee53b500000003846ce554bb53bddb2241ae6e83919b4e84416b93e27c149ab71f4a1b63421ee4f9f3815ba448474af19b3fd4795ee3da179058cd311300914feb8bc3bb35359a152114ed2d02e439cced1fd24b936b3619a224365edf4ba4768906d8c66c260978b2e7348401a4517afb7b1f5df19bc61d1e97f693b308439f90f4cc61de59a323dc4646d8daca0300442b9329d4bfdd3fbf3250fe3928354c808d6b372b', '\xffc2f197080358116e43', '\xd41d4db8321cad94fb21', 0, 'proposal', 1, 0, 0, NULL);
INSERT INTO public.callgate_executions VALUES ('ex_0663e6ad278b42bf3cd44de0a7', '\x92e9e9cd0bdc95a084b8b3561a20f2ba', 0, '\x', '\x1ba6e0930cddc54527f933de4781b323', '\xcd62efceb7b1fc39a4845ca691fd4ea9', 'acme', 'alice', '会话-1', 'pay', 1, 'FAILED_RETRYABLE', 1, '\x62b354e3f6bc3b09f8435b88722fab35', 0, 0, 0, 0, 1798692258.942532, 1798692258.942532, 1798692258.942532, 1798692259.942532, 1798692269.042532, 1798692258.944953, 1798692258.944953, 1798692258.942532, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '\x307c89e5da6816bd7b3ed2fcd2abb96f18f63d1462791dbd00000004f5ca3fcad3ae84c6f359e235c35f0204ccef93d5772cebc1eae9ff906fa9a0f205954aafa663a3c533263f8fddd607b2bac84ba1a71616f92ff96c2472ab37b9c79a78a17b0a2d1bff7dd44c53c4b02c9e4e54d817b9e83e655c4accce6f90b41d950ae3788858391d3e601be22186391ea5fa4677d2f559d833553d12052c9fd55ce222b341529ff62cf824c678ffa77bef44771b0daaec281d118041e539f77aa505afe100f2d692e736dc2d16692ccc914357573a192edd40b74b0b7a2eac8926212b2f3997090fa7416f8b063c18c51b4d3554356fe7eb7770683857f019b3f05bb77c711c012c226f06b69b65499aa3', '\x307c89e5da6816bd7b3ed2fcd2abb96f18f63d1462999e4400000005e0aec4074844e10dde94e69724ef7478332349605fee98defcc0cc18f3c2789c2c8148427bc4ca141023ce11a6cf1f2f91933f0dc9b7bc8b862f58d0b96bdc21f81e225e24ed4b455d4d3e1d21c950180b29479b5616fb8861a420c949963d1acd060f83fb160f1488c4d6fcbd89bf69a2592a7d7df431c1315da0b78faf20307d4f17e4f9e7192f8ec58c156b1cbb4c025969e987ffade4fdb8bf440bdfd3faf3ed92c1ea8ef01c1c6690a48e8f7f4c47160a44592fb93f5ffb0dee9bb1898e50fc737386b8e5632a1af2de48ac4250ea7f', '\xd914d0f3fe29cb42eff8', '\xd3a9eda97f523b18696c', 0, 'proposal', 1, 0, 0, NULL);
INSERT INTO public.callgate_executions VALUES ('ex_0663e6ad282812670275e154c9', '\x2172b3d249e20b78f2fc9b486f887d28', 0, '\x6b942dfcdaadc20663db600f41780125', '\x817574eb4786a8109d89565e10f4dcf0', '\x473682c924580d56a93b771632e7142b', 'acme', 'alice', '会话-1', 'pay', 1, 'SUCCEEDED', 1, '\x64ff3aa8ea9f4829a19e7f8b263fa023', 0, 0, 0, 0, 1798692258.982616, 1798692258.982616, 1798692258.982616, 1798692259.982616, 1798692269.0826159, 1798692258.984775, 1798692258.984775, 1798692258.982616, NULL, 'keyed', NULL, NULL, NULL, NULL, NULL, '9247a8e2cf99322c09b45f8fc01d7998', '\x307c89e5da6816bd7b3ed2fcd2abb96f18f63d1464dd937f00000008781b11d774391ac599d43d83a1b841be962d845dc37abdf518a2942dcd23ec9d57f30c28ba6172fb869cbe6bda3adac6891d4ef9d2ac552d3e42fb8cd3e38d5b3ca17ff4e8f1a1734b3b9450b82d8e80f3377f8d8df89bf581c1510e65ebb1a50885e040aaab1a1e61c3c1da0e5477e702a049153eb3b765c5ff1f8c56bd07ab58c342573138b1ee027686e7db5f524922b0a1a0f5454fc6e18d5248d7fa26726e464fdc5be7ea7b2d006bde2bd6df4047ae51ecdb4b25829563a5c926450e6e1f8f6d8dcfd72423a2e9c8f0283988cf9ff9ea058df5e05f3331', '\x307c89e5da6816bd7b3ed2fcd2abb96f18f63d1464f91246000000092fed2cebf8f1948da13b71872a921a78bc2f5a01c40171a82f893ac06a219a9836e0f5f75d4cfbbcd859bb7a502132ffcc95937a33e6defc54bd0ed194dc03df97bb233a076baaf75a4544c4568aef5f3be42858c6283952b148e426c48f1b33eb14b2af6572c553c6384ba464585358dd90c9ab237be22f20226cf33deb7c026614cefce171f73ea691f39349c6894500faa805bad740e1a0418eac5bb9566a69d4393530614b020a5703e38639270d937cda66b5', '\x6b81aeb69babb1f69e39', '\x939f93cfcf701b64365d', 0, 'proposal', 1, 0, 0, NULL);
INSERT INTO public.callgate_executions VALUES ('ex_0663e6ad28b55e5c82c327f873', '\xadf2cb4c4e0e9fed1b99bb21da587e2c', 0, '\xb875deb6992ac6ae431d05ffab2435d1', '\x1bbf27b7764aecababb56e87f761137e', '\xa9bda4c82d4d63c81e721240fe35185d', 'acme', 'alice', '会话-1', 'reverse', 1, 'SUCCEEDED', 1, '\xf2cadf8d0c1a8fd378775cc36fb74c6c', 0, 0, 0, 0, 1798692259.018581, 1798692259.018581, 1798692259.018581, 1798692260.018581, 1798692269.1185808, 1798692259.02471, 1798692259.02471, 1798692259.018581, NULL, 'reverse undone', NULL, NULL, NULL, 'ex_0663e6ad284aefbc0e2c2f6ef1', NULL, NULL, '\x307c89e5da6816bd7b3ed2fcd2abb96f18f63d146705b35c0000000c06b0fa36b8164fcb897cfe1868fafa14cc285779784154fb04e9f194a3e85693d678d8760feec6c7775e3bd1f30a3cad5e0d4e7d1c42c20f7851cc36492d4521d5bea5faa20152fe5dbc5d52f96f457fb938905cfe8e8457cdc0fc82aa1ecf9d772e0965a5a864ddaffd53c0e14735bfec043e9e490b582b8cd3be199b480c5da063219ff58a1463b7c2ed4246be1adf164c05c7dbcf032aee44fa9785bb97e6a90ce15955570d7fddb7c86e272a77822914760158f13f8568544c2cae2fbc8399459075131ac002abcbd4ddaf478713cb94212665c465633323c6d1445607c12c3f949f6d4de13ceed6fc7d2543b1c8e67dde594b149c9e02b9e702564e16ba86d1cddccd039a1c781d97711d153f8da61260480e270463f4d32520fc14a5e64b6408d94d3fe57426b5a20fba7fc73ee052f7594284abf3cd8e1903', '\x307c89e5da6816bd7b3ed2fcd2abb96f18f63d146733e9780000000dfa422f105374cc7cffefaaf32eb07cbfd1430f493ec2550a9deee245398aa643078c23da3b7702bf88e45990b955229d35def530bd1cfbfa082ecc7b7f0cfa203ce3ccf3707a575628eaa4b7b9d55b2b90c1ceff3a67d4b39bdbc98cc5a26e1dbb3908b9b085e8744ad9d9fc064420e8b278817cc6bc78ecbebe3c07c0', '\xfe86146689c577a54896', '\x898e1b7a6cca4c6b2ce7', 0, 'compensation', 1, 0, 0, NULL);
INSERT INTO public.callgate_executions VALUES ('ex_0663e6ad284aefbc0e2c2f6ef1', '\x3b6b87c91928793afeb40001675a5a73', 0, '\x', '\x19c5f4fbc9ab24cb4efffb33f3b2b710', '\xde1846b15285232d6a0696dfdba1f7b1', 'acme', 'alice', '会话-1', 'pay', 1, 'COMPENSATED', 1, '\x3830404d5163dbf0864cedb98f71e990', 0, 0, 0, 0, 1798692258.991558, 1798692258.991558, 1798692258.991558, 1798692259.991558, 1798692269.091558, 1798692258.993257, 1798692259.02471, 1798692258.991558, NULL, 'undone', NULL, NULL, NULL, NULL, 'ex_0663e6ad28b55e5c82c327f873', 'b875deb6992ac6ae431d05ffab2435d1', '\x307c89e5da6816bd7b3ed2fcd2abb96f18f63d146565d4260000000a9485bcaadc80ae488e7735d00fce5aba9c7ef8fc71c0badfa6a24f6e14884cc2432e7c292c5269ea19c82cb1d0677e08e5ade2ddbdc76ab88767453ea0f626a66bc2fc88aec3ffcd61454a51e06342dfffaf15e533b9e3029b9ebec1f5b301eefd61c2ad285ee215285f633ef3e6377707c985f4158e7cb21de269ab115776c7401070577c4903a204565e8dd8a7ecd5e6f0678bb0a0f39c2a5a9ff1d388c850743c95fbae63ea41b82060c87378234d407d23f568ac165b0e1c803f4a12adf3c53aa19b5a9f5301e1dfbefd65111c55875fe98082a6ae88abd4e1e2a2dd', '\x307c89e5da6816bd7b3ed2fcd2abb96f18f63d14657eb6f70000000b1633bb2358b75e5c612437326b94557cfa7e99c7e223b49ef53daba32c3b4e65206b80fcea79a19592a8bcf5211875dc32bb096990911d9cc0a599ed96a4bb2f067af7377074146fde2dab67767df9b383d283fa52b9abf5329ce35de81b1411e93b43b3df543c0a752e507e9c91fbe27895cea0bdbb163084e3a3e7b3b7cfc1c643c015ccf33456e2ebb84aa9c93c53aeb875d674116ac57ba968db33ba9b8e092b912844b9199a8eadff31197b472af753ae72ac319527', '\x86dc82636f4d30a24b09', '\xdfa91e87409cd7c6b237', 0, 'proposal', 2, 0, 0, NULL);
INSERT INTO public.callgate_executions VALUES ('ex_0663e6ad291f2c2bc144793f60', '\xaa52108cfdf0d072dea378e2654a1580', 0, '\x', '\x2666d6d75ee1741e351509d93f6a93f8', '\xfef93ea45fe44fde2bdb81926d4f7cc3', 'acme', 'alice', '会话-1', 'gift', 1, 'SUCCEEDED', 1, '\x99a79b194debe8fc9bc3c15fb6f9c9eb', 0, 0, 0, 0, 1798692259.046737, 1798692259.046737, 1798692259.046737, 1798692260.046737, 1798692269.1467369, 1798692259.051162, 1798692259.051162, 1798692259.046737, NULL, 'gift', NULL, NULL, NULL, NULL, NULL, NULL, '\x307c89e5da6816bd7b3ed2fcd2abb96f18f63d1468a2f91200000010e13a76d78956d953b94faf469fb4d3a65dff78c1dfc417f3ef9ac5db0f5920c091989b5db0e078feec7172e7646a0deac9d4fb9f073ff2c468a9e8187ca1beb0e9db575c25932e860d5b739537cb5bd521843f51787e33ce40ad0b8ae8ed2d8b990b9607590480cf2278bd0ffa2c1123e743d741821b790b9c1b9de56b2861b2f63635a5828d83735a16c9e2e3b1f9f5c16f85a45b566b12b5e93e5e5c0e359e5c28286816adab639c9964a41ad78b85e1fee73a8799cce7c695ddcc076fe1ec0e794be9bb99b984af59a22131b2c496a3eaba07fa4a', '\x307c89e5da6816bd7b3ed2fcd2abb96f18f63d1468d5489300000011b7128f46aaef1586be2a487bc721c674c5599bc5cbc86d6d8b00f7aa0408e49ef321e649b5be10d31aa602349699e4e56e5f0ef3d88d1c02a3f1be06e5a837869fa28ab5572d97b06057afc5fa6e1feea8bde8e334bf660d24741231b28552616ab78dddee1737', '\xe15ea204534849cca9cc', '\x2d2cd9fcbc3d63d1b299', 0, 'proposal', 1, 0, 0, NULL);
INSERT INTO public.callgate_executions VALUES ('ex_0663e6ad28e36bd3804a968f36', '\x1d6e32520807be3c409a1ad8133d0a85', 0, '\x', '\x71d34d23e03f2fb0f44ca86ae3c74dfc', '\x7d9454c8b2d4e3b36465b8545b63e359', 'acme', 'alice', '会话-1', 'transfer', 1, 'ACCEPTED', 1, '\xdb43a142ae1b9bed1d61a8566ecb8c2f', 1, 0, 0, 0, 1798692259.030426, 1798692259.030426, 1798692259.030426, 1798692260.030426, 1798692269.130426, 1798692259.033358, 1798692259.033358, 1798692259.3054948, NULL, 'accepted', NULL, NULL, NULL, NULL, NULL, NULL, '\x307c89e5da6816bd7b3ed2fcd2abb96f18f63d1467b9a0380000000e183c8f95e94805dc5fa6c9a886b1f4d603d082c572d36b4bbeba6fda1dc6a66f1d11620d2ce2ebe06cce93f6f9007a6ae67a38ea9319a37d3153a6ed5fa4c0c43d06417cabaa72a2bd9c0e975030826e7829add9f656a6b96df92837a9a3afcf51d7cc0883644b990410fc2808c95315014c7852cb9150fa546d5ae8737b31ffa63b21375a3502328c6ec56ed3bd4a84d7fb370871fea6abde7d70040678bef9177a6cf4ff4ef2c155dfa187b23362943122aa8174208990598fe81b878ca4b4010dbda75e440518b71f64c0b1b8758919a052d7fc6d7fd73eb115629e4b2367ac13e9323984', '\x307c89e5da6816bd7b3ed2fcd2abb96f18f63d1467d4388e0000000f12b15a094f5dc1939fa0b67b8b0c9c117850e2c34b3266ff118736bf6663b248bede36f93063c5f49678b2adc1b1de74af6195a5094ed876f91e01bc99ee4c281df438cc3d57094f45431d2867b2b523f8b78dd7a6e1a44bd20ef241527a20e9c44fab997af1040feb295e67f0ad67', '\x982367c6942ec12e328a', '\x7a87a939bdfbbff10e22', 0, 'proposal', 1, 1, 0, NULL);
INSERT INTO public.callgate_executions VALUES ('ex_0663e6ad29db24680c1a9d3edb', '\xb5d7dd16ed3205d4bea11d1a7143f793', 0, '\x', '\x59396f6a2a9bf2055ae6d4cd79134ad8', '\x3660138bd9804025fd0bdd2ae8acc8be', 'acme', 'alice', '会话-1', 'pay', 1, 'SUCCEEDED', 1, '\x5d308ac2a90cb86189fd6dd5f06320d9', 0, 0, 0, 0, 1798692259.094779, 1798692259.094779, 1798692259.094779, 1798692260.094779, 1798692269.194779, 1798692259.096947, 1798692259.096947, 1798692259.094779, NULL, 'plan-1', NULL, 'pl_0663e6ad299e63b0465b732609', 'small', NULL, NULL, 'd137313ae2eb5087524a35c3d55b43d2', '\x307c89e5da6816bd7b3ed2fcd2abb96f18f63d146b8188e30000001646d45c3d534ea809e0d9724326c47ccdaea7a154b221d794d5e68c3f1ba9cf14624767ae4272f05b716676cb4249001fd159a8c47a4a210cd02edc9a53d167171860e5161a2583217b98153a43d1517debc8070d04d512305829a192c505af161f5f6738d4300ded45f14a5e1932aec1a55e50878e79e56b13f50479112b433833d0b08a6eae9941f94423eb7f589caadcf01728375f06a898518d30b7904d1c4f6a3ac7ce96f6abc7989da1da84aaa6489215454e39155a1da9f1f331d9d2cb3217250fce7e0785dc60da39eec596e2ee99dd66d7105cfb106c827f5d10abd9f3f2f91e2d9373e6d2bb04d95fcfa41201db63c1f159192cebb0d9b3e34a72e8304fd32a5ce97ef28aa24fe3', '\x307c89e5da6816bd7b3ed2fcd2abb96f18f63d146bab2291000000171abfff00e52b9ab421e831c35a0bea25c0eaca7bf6f5e69b769b24bc5bf9084fd031540bf646e978021db9a825357379a003c4cb67d89c030ae1858c97ff35e8995c575803645a174204542442ecf69b8fae67aa66be4908d85954ef786aaa39c81446f0bf0408c778ad2c242ca2a46a53607f58c13f8b344616871587ada063b76157fc80a2163d63d3ec8f3b56ff2e2ab57c58c377dd864b39d6a5d20d332f12080aceeb49776c7717e69e1e855cb20622f596badc', '\x85777e9404f05c09aa6a', '\x08c495ffc95942379188', 0, 'plan_step', 1, 0, 0, NULL);
INSERT INTO public.callgate_executions VALUES ('ex_0663e6ad2b0f563caff8e6fe67', '\x5ab0dc3cc6a8cce08b48f6f12ec9bc17', 0, '\x', '\x78357674ba0294834efd00ddff641d8b', '\x03e70f006dc16d7aa9ec58fc5b8738e6', 'acme', 'alice', '会话-1', 'pay', 1, 'PENDING', 1, '\x01903c771f0b6d07846b0ac1c97506a0', 1, 0, 0, 0, 1798692259.172604, 1798692259.172604, 1798692259.172604, 1798692260.172604, 1798692269.272604, NULL, 1798692259.172604, 1798692259.172604, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '\x307c89e5da6816bd7b3ed2fcd2abb96f18f63d147034f25d0000001bcbc6d34d098459f96db2089b3c18756196ab53426625782e84a108c381de2e98063f4df8e86f4cfb00facef5e6ebc086e1271b57b4daad245e1e035bd82a19654e7d922a5550ac21ff96060d8e7e115e44f826981908b7185bdd1e00f18dd91f069480a884e923ec698d88a349d4ce1f59096f59345a8545fd99ec9ea4fa89cdc797253eb72a94aa8ec1c80a94d3fc1a6134fd9dfd009b88b412cc0b097dacf21c596dc97fc4dc22c8044731a4b96a6be342cf086a01fa54fe59fb76b736e70ad121906793ec03071ebbc617b241f83d957667d93c860fd9661734993d6138f377c9', NULL, '\xd334a40831b3ad8718a0', '\xc708a4e129cf3bc35043', 0, 'proposal', 0, 1, 0, NULL);
INSERT INTO public.callgate_executions VALUES ('ex_0663e6ad27d488f31e847e4eb7', '\x727ff97edf29ed579966500bab57d19b', 0, '\x', '\xc32cf4520e806844ce06e9637608b4f0', '\x85675e3807c24485ef5b064a524243b0', 'acme', 'alice', '会话-1', 'pay', 1, 'UNKNOWN', 1, '\x0931ffdd7419ca3d03088a5cbc92a748', 1, 0, 1, 0, 1798692258.961382, 1798692258.961382, 1798692258.961382, 1798692259.961382, 1798692269.0613818, 1798692258.963315, 1798692258.963315, 1798692259.5408869, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '\x307c89e5da6816bd7b3ed2fcd2abb96f18f63d14639762250000000691162e8e31ac8c99893ac577629f5bb89625f11daf49e54e23a7ff06b32dab7ae13fa749699509e4f8434d5d11e24621ff157f957008d2f1045bbc103e053bb0e265bed664a4f4925b9417c3b9f5b2803a8e21a5daf0757b2005010ee8aa59e16e43ef4ff3f1bd21417e76346a0b9a09f7034f503c7a3d30e5b8f8b5153ae58beffc562e6010393f6e350a40767e0e98ad01f2697fc7e0d0182d0dbc6162be449b1610bc854f6c4524421e1a2d6f30cf1894729b2660eb9754b8a25e91ed54efc0c583d09442b72db5e98230c164235f83141f1b0a45', '\x307c89e5da6816bd7b3ed2fcd2abb96f18f63d1463b18a9f0000000713576ce63fc9c957b91ff30e2470c36db522af5260af14d686ecaeb35396ecc61e4eab8776150e2cfe5ccc3613195f73d0f87d397a9f894f4696ddef2f7d0b0ca397a63baf711e2c4ff9e09d7cadf464b3f0417477cb0eeffd34b2c7375b9df29107ef501ae084f6b134b7332df3c5f2be75d63231391e46e63cb3f4d26c85214cd9836fa1b8402d8c0cf586ee2fd404cf109e8f5af05911e9a7ea2c38cfe581a83b25f0a0b02d14496491fa463bdfb35563b4801e00882991da611f88c1b3b15aa6f64995ae97b59f62ff6f3f40081c408495be4284450ca46c6e1084c493dc08f6d657239e7f4fe0445eed311df20f15efa99a5aaf5f608451ea9e087e7369d37230c6caa20a7f5755af41140b7107a1a3aca1cb44c76177c482569746314c42a2466439b5733bbacec4419dd3793a848e34065b55531100ab9c75d01ec18a7c1a', '\xcb5f39ba382c64a17676', '\xfacda5b684da2549070c', 0, 'proposal', 1, 1, 0, NULL);
INSERT INTO public.callgate_meta VALUES ('tallied', '0');
INSERT INTO public.callgate_meta VALUES ('data_key', '812698d8bdc9446cc55757872f529ba1bdea7285437954c6ae1c3f1da7f78336b04284ce11175a3e96126a79bd00f55cf93685f5bad2230eb9db9692abac2b51');
INSERT INTO public.callgate_meta VALUES ('anchor', '0::b38316a3c429229fcc3851d0cb9f3cd4');
INSERT INTO public.callgate_meta VALUES ('head', '2:1e98e629b587d684d93ff1e6675436ac:87727e9af8e4546b2446c8efbcee3e3b');
INSERT INTO public.callgate_migrations VALUES (1);
INSERT INTO public.callgate_migrations VALUES (2);
INSERT INTO public.callgate_places VALUES ('lock lookup ex_0663e6ad27d488f31e847e4eb7', 0, 'hd_0663e6ad27e68ab396ee313553', 0);
INSERT INTO public.callgate_plans VALUES ('pl_0663e6ad299e63b0465b732609', '1dcd6e2fff3fd2c2e71224668e7df5ec', 0, 3, 'both', '2028720bb1d3c34f9f6a916eb9d33e9f', 'acme', 'alice', '会话-1', 'waiting', 'forward', NULL, 0, 1798692259.078738, 1798692259.151234, '\x307c89e5da6816bd7b3ed2fcd2abb96f18f63d146a9441c000000015b926c1e493bc9c16e4276456e5a9a9da296a286647be9a1de174a83ab02d3345a8ca1aaf5bfb0879315043df27e342181dce0f8e21e464e1572f8316f4661d500a106ca95b23dda7bf302ed5a4606e4425df068d82ccf6fa52f73fc6ba464075109aef01f66f5135ce8cf9e646d16bf733b3400aaa7761e8c273b350a5c1f3ec5e453446b1941e8463ebe9fc5f6e33fe9d7ce40b7863cb074426986852d96ec37dea1df6c331e2d914be0dbd9b2f336fcac86e2765819ff38bacf17842d499daf6915463e468d778b35b946d519ba760fc70a004b6940b0ccfb77b020e9e3e049de0c605a278421ed1d03ae19a47937091f688a3fa0c2b9d52fc53d563a018e1a0ee606f8ae6a28efb2ef3a147de4e8969f14499af16fee1c9bb169855c7', '\x307c89e5da6816bd7b3ed2fcd2abb96f18f63d146ee6b5170000001acf360971016147bf26e7bf1dd9e6e5f00d31f8366f3719fc159e48818e86831e94e5f8c0a60f57916d15c820b7f15145f565331656bb8bc6a2e8681cf783fc6ce29ea904afd3a1aafe', NULL, NULL);
INSERT INTO public.callgate_rests VALUES ('pl_0663e6ad299e63b0465b732609', 'pl_0663e6ad299e63b0465b732609', 3);
INSERT INTO public.callgate_rests VALUES ('pl_0663e6ad299e63b0465b732609', 'ex_0663e6ad29db24680c1a9d3edb', 1);
INSERT INTO public.callgate_rests VALUES ('pl_0663e6ad299e63b0465b732609', 'ap_0663e6ad2a1a423ab90c98c4c3', -1);
INSERT INTO public.callgate_revisions VALUES ('f08424eaf1dfa6e523920b340da9f9a3', 'ev_0663e6ad26e872667a1091aa5e', 1798692258.90426);
INSERT INTO public.callgate_revisions VALUES ('07bde723a820cc2b74091dc84a7be273', 'ev_0663e6ad275d00287bc622cead', 1798692258.930519);
INSERT INTO public.callgate_revisions VALUES ('cd62efceb7b1fc39a4845ca691fd4ea9', 'ev_0663e6ad278c01b9338c43c82a', 1798692258.942532);
INSERT INTO public.callgate_revisions VALUES ('85675e3807c24485ef5b064a524243b0', 'ev_0663e6ad27d54ff06ac87a04e5', 1798692258.961382);
INSERT INTO public.callgate_revisions VALUES ('473682c924580d56a93b771632e7142b', 'ev_0663e6ad2828d5bfc0dcfc6f09', 1798692258.982616);
INSERT INTO public.callgate_revisions VALUES ('de1846b15285232d6a0696dfdba1f7b1', 'ev_0663e6ad284bc8e8dc6d585626', 1798692258.991558);
INSERT INTO public.callgate_revisions VALUES ('a9bda4c82d4d63c81e721240fe35185d', 'ev_0663e6ad28b636d7e5339b08d9', 1798692259.018581);
INSERT INTO public.callgate_revisions VALUES ('7d9454c8b2d4e3b36465b8545b63e359', 'ev_0663e6ad28e45a51a3ec4eb880', 1798692259.030426);
INSERT INTO public.callgate_revisions VALUES ('fef93ea45fe44fde2bdb81926d4f7cc3', 'ev_0663e6ad291ff257afa5dcd170', 1798692259.046737);
INSERT INTO public.callgate_revisions VALUES ('749fa1c2cb1d4a5b96ce2dc23be408ad', 'ev_0663e6ad291ff257afa5dcd170 sum 1 0', 1798692259.046737);
INSERT INTO public.callgate_revisions VALUES ('76bf4b237c911b805d17a40854f34550', 'ev_0663e6ad294eec107e5539463d', 1798692259.058367);
INSERT INTO public.callgate_revisions VALUES ('eb0a80284f861bc9977f6d24e30ea103', 'ev_0663e6ad296526bfa34fe14d80', 1798692259.063636);
INSERT INTO public.callgate_revisions VALUES ('3660138bd9804025fd0bdd2ae8acc8be', 'ev_0663e6ad29dc047701189c4731', 1798692259.094779);
INSERT INTO public.callgate_revisions VALUES ('5fba853efc9d17eebb71fd06fb9aade4', 'ev_0663e6ad2a1b36a02066d55659', 1798692259.115461);
INSERT INTO public.callgate_revisions VALUES ('03e70f006dc16d7aa9ec58fc5b8738e6', 'ev_0663e6ad2b10052c57dedda365', 1798692259.172604);
INSERT INTO public.callgate_shares VALUES ('749fa1c2cb1d4a5b96ce2dc23be408ad', 'ex_0663e6ad291f2c2bc144793f60', '0', 4952292259.046737);
INSERT INTO public.callgate_steps VALUES ('pl_0663e6ad299e63b0465b732609', 'large', 'forward', NULL, '\x307c89e5da6816bd7b3ed2fcd2abb96f18f63d146cdb73c3000000191d572c36279437ae61ebfd4205422794ab4e9dfe76aea04979ae1202bd54cabf6be1ede94afd89d5dab8e949c95a4b2fa8af4a1a88b4b082be70c092e2a1be670e665978d8733d99010b9e4df15a8641149294f8b1da577c4685b01940ef05fce0a6387b9205c51627c4fe5b5078bf3d38ca5e36430e518f971710c45c4b3c182e306f488683cee147e5da1da7415628bd564ef10fb2fa9e36d6c3109b747a8dfc82a86d4d7d95d607321430338dc8cf269742c58f1c83289182f2730fe80adda95549f44e55f99b775df62d9ea8fb0b068d3173d40ab99cdcc45f85cd81686daa84e0603a45194a296f9aa9d468e061a4c9efd1b5785f49b3a5a993137e9ea4d364c1d54656a839fc059546eabcf6639b7b53fab79121c3a7ae2329f526d1f7d3afb22cc04743b6e6fc391b05e7a054829c563adb4af0c0f2c962c10bae872d288d6d95187fac7ac5a071dbad213264b5aeddb4dcbbf4435f5dce829fadae64e0c7ca872f4cb0388f63942c4834d8cec08f42e083212bb89859c80c391344c19e857887cdaa00b7de8594029e96dd49eee4df83acd24977d48d2d384d9eb75221f2cbbfc73e20028510c1c48bf7b8dc559b244f9abba14ec56ca0d0b39de6b196d29aaedbdabe703a13a2780c50078cc25dd4b0e3dc4029c83466d44397d499eea3b81aea869a21917e4176891098473f6f821b468f3c42f368c6b5a5840facde6083e5632a49155e33a566391d6cb81c74d9aea73c38149f8a724141611b2c95434341762b63491c32bc4ea710c4d9ea9a124955cb9b5f19e4ce7742540dceb0849c9991dafe0cafcd8b5a279b773d3a7481db29ca963eac766f921a9f2826581125a8');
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
CREATE INDEX callgate_executions_plan ON public.callgate_executions USING btree (plan_id, step_id) WHERE (plan_id IS NOT NULL);
CREATE INDEX callgate_executions_resource ON public.callgate_executions USING btree (resource, started_at);
CREATE INDEX callgate_executions_straggling ON public.callgate_executions USING btree (resource, straggles_until) WHERE (straggles_until IS NOT NULL);
CREATE INDEX callgate_executions_task ON public.callgate_executions USING btree (task, user_id, id);
CREATE INDEX callgate_executions_undo ON public.callgate_executions USING btree (undo_intent, started_at) WHERE (undo_intent IS NOT NULL);
CREATE INDEX callgate_executions_undoes ON public.callgate_executions USING btree (undoes) WHERE (undoes IS NOT NULL);
CREATE INDEX callgate_executions_unheard ON public.callgate_executions USING btree (likeness) WHERE (unheard = 1);
CREATE INDEX callgate_executions_unheard_given ON public.callgate_executions USING btree (given, user_id) WHERE ((unheard = 1) AND (gives_default = 1));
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
