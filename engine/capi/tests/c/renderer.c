// The engine's renderer draws a red tank into pixels, and into an image of the game's own device.

#include "support.h"
#include <vulkan/vulkan.h>

#define VK(call) EXPECT((call) == VK_SUCCESS)

enum { SIDE = 96 };

static PhxFrame frame_of_the_tank(void) {
    return (PhxFrame){.size = sizeof(PhxFrame),
                      .extent = {SIDE, SIDE},
                      .eye = {500, 69, 50},
                      .target = {500, 99, 6},
                      .share = 1};
}

static int reddish_pixels(const uint8_t *pixels) {
    int count = 0;
    for (const uint8_t *at = pixels; at < pixels + 4 * SIDE * SIDE; at += 4) {
        count += at[0] > 60 && at[0] * 2 > at[1] * 3 && at[0] * 2 > at[2] * 3;
    }
    return count;
}

static int draws_into_pixels(PhxContent content, PhxSnapshot snapshot) {
    static uint8_t pixels[4 * SIDE * SIDE];
    PhxRenderer renderer;
    PhxFrame frame = frame_of_the_tank();
    OK(phx_renderer_create(content, &(PhxRendererSettings){.size = sizeof(PhxRendererSettings)},
                           &renderer));
    FAILS(PHX_ERROR_RENDER, "", phx_renderer_draw(renderer, &frame));
    frame.pixels = pixels;
    OK(phx_renderer_draw(renderer, &frame));
    EXPECT(reddish_pixels(pixels) == 0);
    OK(phx_renderer_show(renderer, snapshot));
    OK(phx_renderer_draw(renderer, &frame));
    OK(phx_renderer_destroy(renderer));
    return reddish_pixels(pixels);
}

static VkDeviceMemory allocate(VkPhysicalDevice physical, VkDevice device,
                               VkMemoryRequirements needs, VkMemoryPropertyFlags flags) {
    VkPhysicalDeviceMemoryProperties kinds;
    vkGetPhysicalDeviceMemoryProperties(physical, &kinds);
    uint32_t kind = 0;
    while (!(needs.memoryTypeBits >> kind & 1) ||
           (kinds.memoryTypes[kind].propertyFlags & flags) != flags) {
        EXPECT(++kind < kinds.memoryTypeCount);
    }
    VkDeviceMemory memory;
    VK(vkAllocateMemory(
        device,
        &(VkMemoryAllocateInfo){VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, NULL, needs.size, kind},
        NULL, &memory));
    return memory;
}

// It takes the first device, and its first family of queues.
static int draws_on_the_games_device(PhxContent content, PhxSnapshot snapshot) {
    VkInstance instance;
    VkApplicationInfo application = {.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                     .apiVersion = VK_API_VERSION_1_3};
    VK(vkCreateInstance(&(VkInstanceCreateInfo){.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                                .pApplicationInfo = &application},
                        NULL, &instance));
    VkPhysicalDevice physical;
    EXPECT(vkEnumeratePhysicalDevices(instance, &(uint32_t){1}, &physical) >= VK_SUCCESS);
    VkPhysicalDeviceFeatures features = {.multiDrawIndirect = VK_TRUE,
                                         .drawIndirectFirstInstance = VK_TRUE};
    VkPhysicalDeviceVulkan13Features newer = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES,
        .dynamicRendering = VK_TRUE,
        .synchronization2 = VK_TRUE};
    VkDeviceQueueCreateInfo queues = {.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                      .queueCount = 1,
                                      .pQueuePriorities = &(float){1}};
    VkDevice device;
    VK(vkCreateDevice(physical,
                      &(VkDeviceCreateInfo){.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                            .pNext = &newer,
                                            .queueCreateInfoCount = 1,
                                            .pQueueCreateInfos = &queues,
                                            .pEnabledFeatures = &features},
                      NULL, &device));

    VkFormat format = VK_FORMAT_R8G8B8A8_SRGB;
    VkImage image;
    VkImageView view;
    VkBuffer buffer;
    VkMemoryRequirements needs;
    VK(vkCreateImage(device,
                     &(VkImageCreateInfo){.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                                          .imageType = VK_IMAGE_TYPE_2D,
                                          .format = format,
                                          .extent = {SIDE, SIDE, 1},
                                          .mipLevels = 1,
                                          .arrayLayers = 1,
                                          .samples = VK_SAMPLE_COUNT_1_BIT,
                                          .usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT |
                                                   VK_IMAGE_USAGE_TRANSFER_SRC_BIT},
                     NULL, &image));
    vkGetImageMemoryRequirements(device, image, &needs);
    VK(vkBindImageMemory(device, image, allocate(physical, device, needs, 0), 0));
    VK(vkCreateImageView(
        device,
        &(VkImageViewCreateInfo){.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                 .image = image,
                                 .viewType = VK_IMAGE_VIEW_TYPE_2D,
                                 .format = format,
                                 .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1}},
        NULL, &view));
    VK(vkCreateBuffer(device,
                      &(VkBufferCreateInfo){.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                            .size = 4 * SIDE * SIDE,
                                            .usage = VK_BUFFER_USAGE_TRANSFER_DST_BIT},
                      NULL, &buffer));
    vkGetBufferMemoryRequirements(device, buffer, &needs);
    VkDeviceMemory readable =
        allocate(physical, device, needs,
                 VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
    VK(vkBindBufferMemory(device, buffer, readable, 0));
    VkCommandPool pool;
    VkCommandBuffer commands;
    VK(vkCreateCommandPool(
        device, &(VkCommandPoolCreateInfo){.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO},
        NULL, &pool));
    VK(vkAllocateCommandBuffers(
        device,
        &(VkCommandBufferAllocateInfo){.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                       .commandPool = pool,
                                       .commandBufferCount = 1},
        &commands));

    PhxRenderer renderer;
    PhxDevice ours = {(void (*)(void))vkGetInstanceProcAddr, instance, physical, device};
    OK(phx_renderer_create(
        content, &(PhxRendererSettings){.size = sizeof(PhxRendererSettings), .device = &ours},
        &renderer));
    OK(phx_renderer_show(renderer, snapshot));
    PhxFrame frame = frame_of_the_tank();
    frame.commands = commands;
    frame.image = (uint64_t)image;
    frame.image_view = (uint64_t)view;
    frame.format = (int32_t)format;
    frame.layout = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL;
    VK(vkBeginCommandBuffer(commands, &(VkCommandBufferBeginInfo){
                                          .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO}));
    OK(phx_renderer_draw(renderer, &frame));
    vkCmdCopyImageToBuffer(
        commands, image, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, buffer, 1,
        &(VkBufferImageCopy){.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                             .imageExtent = {SIDE, SIDE, 1}});
    VK(vkEndCommandBuffer(commands));
    VkQueue queue;
    vkGetDeviceQueue(device, 0, 0, &queue);
    VK(vkQueueSubmit(queue, 1,
                     &(VkSubmitInfo){.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                                     .commandBufferCount = 1,
                                     .pCommandBuffers = &commands},
                     VK_NULL_HANDLE));
    VK(vkQueueWaitIdle(queue));
    OK(phx_renderer_destroy(renderer));
    void *pixels;
    VK(vkMapMemory(device, readable, 0, VK_WHOLE_SIZE, 0, &pixels));
    return reddish_pixels(pixels);
}

int main(void) {
    PhxContent content;
    PhxSnapshot snapshot;
    PhxTeam team;
    size_t batches;
    OK(load("", NULL, &content));
    PhxSim sim = create(content, (PhxSettings){0});
    OK(phx_sim_add_player(sim, "blue", 1, &team));
    OK(phx_sim_add_player(sim, "red", 2, &team));
    spawn(sim, "CinderTank", team, 500);
    OK(phx_snapshot_create(&snapshot));
    OK(phx_sim_capture(sim, 0, snapshot, &batches));
    int in_pixels = draws_into_pixels(content, snapshot),
        in_image = draws_on_the_games_device(content, snapshot);
    EXPECT(in_pixels > 100 && abs(in_image - in_pixels) < in_pixels / 10);
}
