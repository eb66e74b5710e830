# Read by Zensical. `make docs` copies the pages, and the files that they link to, into docs_dir,
# so that the same links work in the site and on a Git host.
site_name: Callgate
docs_dir: build/pages
site_dir: build/site
dev_addr: 127.0.0.1:8080

theme:
  # The site loads nothing from another host.
  font: false
  features: [content.code.copy, navigation.sections, navigation.tabs, search.highlight]

markdown_extensions:
  - pymdownx.superfences
  - toc:
      permalink: true
      # The anchors that GitHub gives, Chinese ones included.
      slugify: !!python/object/apply:pymdownx.slugs.slugify {kwds: {case: lower}}

validation:
  anchors: warn

nav:
  - Start:
      - README.md
      - Tutorial: docs/tutorial.md
      - docs/write-a-tool.md
      - Examples:
          - examples/README.md
          - examples/fastapi-chat/README.md
          - examples/celery-worker/README.md
          - examples/openapi-service/README.md
          - examples/typescript-agent/README.md
  - How to:
      - Connect a model:
          - Model providers: docs/providers.md
          - docs/frameworks.md
          - docs/agent-loop.md
          - docs/mcp.md
      - Connect a system:
          - docs/database.md
          - docs/services.md
      - Control calls:
          - docs/approvals.md
          - docs/notices.md
          - docs/sources.md
          - docs/limits.md
          - docs/plans.md
      - Test and release:
          - docs/testing.md
          - docs/lint.md
          - docs/eval.md
          - docs/registry.md
          - docs/routing.md
      - Operate:
          - docs/operations.md
          - docs/console.md
          - docs/metrics.md
          - docs/troubleshooting.md
  - Reference:
      - Python: docs/reference.md
      - docs/cli.md
      - docs/http.md
      - docs/policies.md
      - CHANGELOG.md
  # docs/api.py writes these.
  - API:
      - api/python.md
      - api/commands.md
      - api/http.md
      - api/policy.md
  - Explanation:
      - docs/guarantees.md
      - docs/architecture.md
      - docs/performance.md
      - docs/chaos.md
      - explore/README.md
      - SECURITY.md
      - CONTRIBUTING.md
  - 中文:
      - 简介: README.zh-CN.md
      - 教程: docs/tutorial.zh-CN.md
      - 编写工具: docs/write-a-tool.zh-CN.md
