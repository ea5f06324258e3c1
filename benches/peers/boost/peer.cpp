// Boost.Interval at its fastest: no checks, and the rounding mode set once around each loop.
// See ../README.md for the arguments and the files.

#include <algorithm>
#include <boost/numeric/interval.hpp>
#include <chrono>
#include <fstream>
#include <string>
#include <vector>

namespace lib = boost::numeric::interval_lib;
using Column = std::vector<double>;

struct Outcome {
    double seconds;
    Column lower, upper;
};

Column read_column(std::istream& in) {
    double shape[2] = {};
    in.read(reinterpret_cast<char*>(shape), sizeof shape);
    Column values(static_cast<size_t>(shape[0] * shape[1]));
    in.read(reinterpret_cast<char*>(values.data()), values.size() * sizeof(double));
    return values;
}

void write_column(std::ostream& out, Column values) {
    values.insert(values.begin(), {static_cast<double>(values.size()), 1.0});
    out.write(reinterpret_cast<const char*>(values.data()), values.size() * sizeof(double));
}

// The least time of one call, over rounds of at least a millisecond that fill a quarter second.
template <class Work>
double least_seconds(Work work) {
    double least = 1e300, spent = 0;
    for (long calls = 1; spent < 0.25;) {
        auto start = std::chrono::steady_clock::now();
        for (long call = 0; call < calls; ++call) {
            work();
            asm volatile("" ::: "memory");
        }
        std::chrono::duration<double> round = std::chrono::steady_clock::now() - start;
        least = std::min(least, round.count() / calls);
        spent += round.count();
        if (round.count() < 1e-3) calls *= 2;
    }
    return least;
}

template <class Rounding>
Outcome run(const std::string& name, const std::vector<Column>& input) {
    using Guarded =
        boost::numeric::interval<double, lib::policies<lib::save_state<Rounding>, lib::checking_base<double>>>;
    using Interval = typename lib::unprotect<Guarded>::type;

    const size_t n = input[0].size();
    std::vector<Interval> x, y, z(name == "dot" ? 1 : n);
    for (size_t i = 0; i < n; ++i) {
        x.emplace_back(input[0][i], input[1][i]);
        y.emplace_back(input[2][i], input[3][i]);
    }
    auto each = [&](auto operation) {
        return least_seconds([&] {
            typename Guarded::traits_type::rounding mode;
            for (size_t i = 0; i < n; ++i) z[i] = operation(x[i], y[i]);
        });
    };

    Outcome outcome{};
    if (name == "add") outcome.seconds = each([](auto& a, auto& b) { return a + b; });
    if (name == "multiply") outcome.seconds = each([](auto& a, auto& b) { return a * b; });
    if (name == "divide") outcome.seconds = each([](auto& a, auto& b) { return a / b; });
    if (name == "exp") outcome.seconds = each([](auto& a, auto&) { return exp(a); });
    if (name == "tanh") outcome.seconds = each([](auto& a, auto&) { return tanh(a); });
    if (name == "dot") {
        outcome.seconds = least_seconds([&] {
            typename Guarded::traits_type::rounding mode;
            Interval sum(0.0);
            for (size_t i = 0; i < n; ++i) sum += x[i] * y[i];
            z[0] = sum;
        });
    }
    for (const Interval& result : z) {
        outcome.lower.push_back(result.lower());
        outcome.upper.push_back(result.upper());
    }
    return outcome;
}

int main(int argc, char** argv) {
    if (argc != 5) return 2;
    std::ifstream in(argv[3], std::ios::binary);
    std::vector<Column> input(4);
    for (Column& column : input) column = read_column(in);

    // Always rounding up and negating suits arithmetic; switching modes can suit exp and tanh.
    Outcome negating = run<lib::rounded_transc_opp<double>>(argv[2], input);
    Outcome switching = run<lib::rounded_transc_std<double>>(argv[2], input);
    const Outcome& best = negating.seconds < switching.seconds ? negating : switching;

    std::ofstream out(argv[4], std::ios::binary);
    for (const Column& column : {Column{best.seconds}, best.lower, best.upper}) write_column(out, column);
    return in && out ? 0 : 1;
}
