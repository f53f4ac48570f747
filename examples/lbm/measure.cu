// Checks the kernels against the reference and each other, bit for bit, and times them.
#include "kernels.cuh"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <random>
#include <vector>

enum {
    STEPS = 96, // an even number of launches for each depth of fusion
    REPEATS = 5,
};

using lattice = std::vector<float>;

// One way to launch a kernel, which advances the lattice by `fuse` steps.
struct variant {
    int fuse, threads, rows;
    std::function<void(const float *, float *)> launch;
};

static float *buffers[2], *initial, *expected;
static __device__ unsigned differences;

static void require(bool holds, const char *message) {
    if (holds)
        return;
    fprintf(stderr, "measure: %s\n", message);
    exit(1);
}

static void check(cudaError_t status) {
    require(status == cudaSuccess, cudaGetErrorString(status));
}

static size_t values_of(channel shape) {
    return size_t(DIRECTIONS) * shape.width * shape.height;
}

static void copy(void *to, const void *from, channel shape) {
    check(cudaMemcpyAsync(to, from, values_of(shape) * sizeof(float), cudaMemcpyDefault));
}

// A NaN differs from everything.
static __global__ void compare(const float *left, const float *right, size_t count) {
    size_t i = size_t(blockIdx.x) * blockDim.x + threadIdx.x;
    if (i < count && (__float_as_uint(left[i]) != __float_as_uint(right[i]) || isnan(left[i])))
        differences = 1;
}

static void advance(const variant &kernel) {
    for (int launch = 0; launch < STEPS / kernel.fuse; launch++)
        kernel.launch(buffers[launch % 2], buffers[1 - launch % 2]);
}

static void verify(const variant &kernel, channel shape) {
    copy(buffers[0], initial, shape);
    check(cudaMemset(buffers[1], 0xff, values_of(shape) * sizeof(float)));
    advance(kernel);
    compare<<<values_of(shape) / 256 + 1, 256>>>(buffers[0], expected, values_of(shape));
    check(cudaGetLastError());
    unsigned found;
    check(cudaMemcpyFromSymbol(&found, differences, sizeof found));
    require(!found, "a kernel's result differs");
}

// The median time of a step. The launches form a graph, so that the host does not slow them.
static double seconds_per_step(const variant &kernel) {
    cudaGraph_t graph;
    cudaGraphExec_t runnable;
    cudaEvent_t start, stop;
    check(cudaStreamBeginCapture(cudaStreamPerThread, cudaStreamCaptureModeGlobal));
    advance(kernel);
    check(cudaStreamEndCapture(cudaStreamPerThread, &graph));
    check(cudaGraphInstantiate(&runnable, graph, 0));
    check(cudaEventCreate(&start));
    check(cudaEventCreate(&stop));
    float milliseconds[REPEATS];
    check(cudaGraphLaunch(runnable, cudaStreamPerThread));
    for (float &elapsed : milliseconds) {
        check(cudaEventRecord(start));
        check(cudaGraphLaunch(runnable, cudaStreamPerThread));
        check(cudaEventRecord(stop));
        check(cudaEventSynchronize(stop));
        check(cudaEventElapsedTime(&elapsed, start, stop));
    }
    check(cudaEventDestroy(start));
    check(cudaEventDestroy(stop));
    check(cudaGraphExecDestroy(runnable));
    check(cudaGraphDestroy(graph));
    std::sort(milliseconds, milliseconds + REPEATS);
    return milliseconds[REPEATS / 2] / 1e3 / STEPS;
}

static int divide_up(int total, int part) {
    return (total + part - 1) / part;
}

static std::vector<variant> one_step_variants(channel shape) {
    std::vector<variant> all;
    for (int threads : {64, 128, 256, 512, 1024}) {
        dim3 grid(divide_up(shape.width, threads), shape.height);
        all.push_back({1, threads, 1, [=](const float *from, float *to) {
                           one_step<<<grid, threads>>>(from, to, shape);
                       }});
    }
    return all;
}

// Strips are as high as makes the thread blocks fill the GPU a whole number of times.
template <int FUSE, int THREADS> static void add_fused(std::vector<variant> &all, channel shape) {
    if (shape.width < THREADS)
        return;
    int processors, resident;
    check(cudaDeviceGetAttribute(&processors, cudaDevAttrMultiProcessorCount, 0));
    check(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&resident, fused_steps<FUSE, THREADS>,
                                                        THREADS, 0));
    int across = divide_up(shape.width, THREADS - 2 * halo_columns(FUSE));
    for (int blocks : {1, resident, 2 * resident, 4 * resident, 8 * resident}) {
        int rows = divide_up(shape.height, std::max(1, blocks * processors / across));
        dim3 grid(across, divide_up(shape.height, rows));
        all.push_back({FUSE, THREADS, rows, [=](const float *from, float *to) {
                           fused_steps<FUSE, THREADS><<<grid, THREADS>>>(from, to, shape, rows);
                       }});
    }
}

template <int FUSE> static std::vector<variant> fused_variants(channel shape) {
    std::vector<variant> all;
    add_fused<FUSE, 128>(all, shape);
    add_fused<FUSE, 256>(all, shape);
    add_fused<FUSE, 384>(all, shape);
    add_fused<FUSE, 512>(all, shape);
    return all;
}

// Starts from noise. Small lattices get their answer from the CPU, the rest from `one_step`.
static void prepare(channel shape) {
    lattice from(values_of(shape));
    std::minstd_rand generator(1);
    std::uniform_real_distribution<float> noise(-0.002F, 0.002F);
    for (float &value : from)
        value = noise(generator);
    copy(initial, from.data(), shape);
    if (shape.height <= 512) {
        lattice to(from.size());
        for (int step = 0; step < STEPS; step++, from.swap(to))
            reference_step(from.data(), to.data(), shape);
        copy(expected, from.data(), shape);
    } else {
        copy(buffers[0], initial, shape);
        advance(one_step_variants(shape)[0]);
        copy(expected, buffers[0], shape);
    }
    check(cudaDeviceSynchronize());
}

// Verifies every variant, and prints the fastest.
static double report(const std::vector<variant> &all, channel shape, double baseline) {
    const variant *best = nullptr;
    double least = INFINITY;
    for (const variant &kernel : all) {
        verify(kernel, shape);
        double seconds = seconds_per_step(kernel);
        if (seconds < least) {
            least = seconds;
            best = &kernel;
        }
    }
    // The winner is timed afresh, as the least of many timings flatters it.
    double seconds = seconds_per_step(*best);
    printf("%d,%d,%d,%d,%d,%.1f,%.2f\n", shape.width, shape.height, best->fuse, best->threads,
           best->rows, 1e-9 * shape.width * shape.height / seconds,
           baseline > 0 ? baseline / seconds : 1);
    return seconds;
}

static void measure(int width, int height) {
    channel shape = {width, height, {1.25F, 1e-6F}};
    auto memory = {&buffers[0], &buffers[1], &initial, &expected};
    for (float **buffer : memory)
        check(cudaMalloc(buffer, values_of(shape) * sizeof(float)));
    prepare(shape);
    double baseline = report(one_step_variants(shape), shape, 0);
    for (auto variants : {fused_variants<2>, fused_variants<4>, fused_variants<6>,
                          fused_variants<8>, fused_variants<12>, fused_variants<16>})
        report(variants(shape), shape, baseline);
    variant plain_copy = {1, 0, 0, [=](const float *from, float *to) { copy(to, from, shape); }};
    printf("%d,%d,copy,,,%.1f,\n", width, height,
           1e-9 * width * height / seconds_per_step(plain_copy));
    for (float **buffer : memory)
        check(cudaFree(*buffer));
}

int main() {
    puts("width,height,fuse,threads,rows,billion_updates_per_second,speedup");
    measure(531, 77); // no multiple of any strip or warp
    for (int side = 256; side <= 8192; side *= 2)
        measure(side, side);
    puts("every result was equal, bit for bit");
}
