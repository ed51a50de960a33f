COTEJO := target/release/cotejo

.PHONY: help build check grade test lint bench evidence soak fuzz

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z]+:.*## / { printf "  make %-9s %s\n", $$1, $$2 }' Makefile

build: ## Build target/release/cotejo
	@cargo build --release --locked

check: build ## Check every case in cases/*/ against its answer and its snapshot
	@$(COTEJO) check cases

grade: build ## Grade the sample class in examples/class
	@$(COTEJO) grade examples/class --cases cases

test: ## Run the tests. One that lacks its compiler or browser says so and is skipped
	cargo test --locked

lint: ## Check formatting, and run clippy and ShellCheck on all code
	cargo fmt --check
	cargo clippy --locked --all-targets -- -D warnings
	shellcheck .ci/install .ci/run fuzz/run examples/ci/grade.sbatch examples/gradescope/run_autograder examples/gradescope/setup.sh

bench: build ## Time every command and the queue (12 minutes; needs Python, g++ and a JDK)
	python3 benches/commands.py $(COTEJO)
	cargo bench --locked --bench queue

evidence: build ## Measure stress, scale and cases/ on programs with known faults (10 minutes)
	python3 benches/evidence.py $(COTEJO)

soak: build ## Grade 200 mixed submissions ten times, and kill the grader twenty times (15 minutes)
	python3 benches/soak.py $(COTEJO)

fuzz: ## Fuzz each parser for five minutes, with libFuzzer
	fuzz/run 300
