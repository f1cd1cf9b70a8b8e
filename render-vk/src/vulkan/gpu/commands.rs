//! Records one frame's commands.
//!
//! Each pass needs all of the one before it, so barriers wait for everything. Finer ones would let
//! nothing overlap, and could be wrong.

use std::sync::Arc;

use ash::vk::{self, AccessFlags2 as Access, ImageLayout as Layout, PipelineStageFlags2 as Stage};
use bytemuck::Pod;

use super::image::{levels, whole};
use super::{
    Bindings, Buffer, Filter, Gpu, Image, ImageKind, Layouts, OwnedSampler, Pipeline, Scratch, Span,
};
use crate::vulkan::{Result, Target};

const ANY_ACCESS: Access =
    Access::from_raw(Access::MEMORY_READ.as_raw() | Access::MEMORY_WRITE.as_raw());

/// What a render pass draws into. Images are ready to be sampled after it.
#[derive(Clone, Copy)]
pub(crate) enum Attachment<'a> {
    /// A depth image, cleared.
    Shadow(&'a Image),
    /// Colour, cleared to `clear`, and depth. With `samples`, those are drawn and then resolved.
    Scene {
        color: &'a Image,
        samples: Option<&'a Image>,
        depth: &'a Image,
        clear: [f32; 4],
    },
    /// A colour image, as it is.
    Canvas(&'a Image),
    Target(&'a Target),
}

/// A command buffer that is recording, with its frame's scratch.
pub(crate) struct Commands<'a> {
    pub layouts: &'a Layouts,
    pub draw_calls: u32,
    device: &'a ash::Device,
    raw: vk::CommandBuffer,
    scratch: &'a mut Scratch,
}

impl<'a> Commands<'a> {
    /// # Safety
    /// `raw` is recording outside a render pass, and the scratch's last frame has finished.
    pub(in crate::vulkan) unsafe fn begin(
        layouts: &'a Layouts,
        raw: vk::CommandBuffer,
        scratch: &'a mut Scratch,
    ) -> Result<Self> {
        // SAFETY: The caller promises the same.
        unsafe {
            scratch.reset()?;
            scratch.timer.start(raw);
        }
        Ok(Self { layouts, draw_calls: 0, device: &layouts.gpu.device, raw, scratch })
    }

    /// Copies a drawn image to where the CPU can read it.
    ///
    /// # Safety
    /// `raw` is recording outside a render pass, the image is a transfer's source, and it fits.
    pub(in crate::vulkan) unsafe fn download(
        gpu: &Gpu,
        raw: vk::CommandBuffer,
        from: &Image,
        to: &Buffer,
    ) {
        let (to, layout) = (to.all(), Layout::TRANSFER_SRC_OPTIMAL);
        let region = region(to, [0; 2], from.size);
        // SAFETY: The caller promises the same.
        unsafe {
            gpu.device.cmd_copy_image_to_buffer(raw, from.raw(), layout, to.buffer, &[region]);
            barrier(&gpu.device, raw, Stage::HOST, Access::HOST_READ);
        }
    }

    pub(in crate::vulkan) fn gpu(&self) -> &'a Arc<Gpu> {
        &self.layouts.gpu
    }

    /// Keeps something until this frame has finished, and so all earlier ones.
    pub(crate) fn retire(&mut self, old: impl Send + 'static) {
        self.scratch.retired.push(Box::new(old));
    }

    /// Copies records to where the GPU can read them during this frame.
    pub(crate) fn stage<T: Pod>(&mut self, records: &[T]) -> Result<Span> {
        self.scratch.stage(bytemuck::cast_slice(records))
    }

    /// Like [`Self::stage`], for what later frames will not send again.
    pub(crate) fn stage_once<T: Pod>(&mut self, records: &[T]) -> Result<Span> {
        self.scratch.stage_once(bytemuck::cast_slice(records))
    }

    /// Names the GPU's time since the last call.
    pub(crate) fn end_pass(&mut self, name: &'static str) {
        // SAFETY: The buffer is recording, and `begin` started the timer.
        unsafe { self.scratch.timer.end_pass(self.raw, name) }
    }

    pub(crate) fn barrier(&mut self) {
        // SAFETY: The buffer is recording.
        unsafe { barrier(self.device, self.raw, Stage::ALL_COMMANDS, ANY_ACCESS) }
    }

    /// Copies as much as fits.
    pub(crate) fn copy(&mut self, from: Span, to: Span) {
        let size = from.size.min(to.size);
        let region = vk::BufferCopy { src_offset: from.offset, dst_offset: to.offset, size };
        if size > 0 {
            // SAFETY: The buffer is recording, and the region is within both spans.
            unsafe { self.device.cmd_copy_buffer(self.raw, from.buffer, to.buffer, &[region]) }
        }
    }

    pub(crate) fn zero(&mut self, span: Span) {
        // SAFETY: The buffer is recording, and the span is within its own.
        unsafe { self.device.cmd_fill_buffer(self.raw, span.buffer, span.offset, span.size, 0) }
    }

    /// Sends a few numbers back, for [`Scratch::report`].
    pub(crate) fn report(&mut self, from: Span) {
        self.copy(from, self.scratch.report.all());
        // SAFETY: The buffer is recording.
        unsafe { barrier(self.device, self.raw, Stage::HOST, Access::HOST_READ) }
    }

    /// Fills a rectangle of the first level. The image is then ready to be sampled.
    pub(crate) fn paint<T: Pod>(
        &mut self,
        image: &Image,
        [corner, size]: [[u32; 2]; 2],
        texels: &[T],
    ) -> Result<()> {
        assert_eq!(texels.len(), size[0] as usize * size[1] as usize);
        let (from, layout) = (self.stage_once(texels)?, Layout::TRANSFER_DST_OPTIMAL);
        let region = region(from, corner, size);
        self.arrange(image, layout);
        // SAFETY: The buffer is recording, and the span has a texel for each in the region.
        unsafe {
            self.device.cmd_copy_buffer_to_image(
                self.raw,
                from.buffer,
                image.raw(),
                layout,
                &[region],
            )
        }
        self.ready(image);
        Ok(())
    }

    /// A new image with these texels, and with levels that are each a blur of the one before. In an
    /// sRGB format, the GPU averages their light and not their bytes.
    pub(crate) fn mipmapped(
        &mut self,
        format: vk::Format,
        size: [u32; 2],
        texels: &[[u8; 4]],
    ) -> Result<Image> {
        let image = Image::new(self.gpu(), ImageKind::Mipmapped, format, size)?;
        self.paint(&image, [[0; 2], size], texels)?;
        let (from, to) = (Layout::TRANSFER_SRC_OPTIMAL, Layout::TRANSFER_DST_OPTIMAL);
        self.arrange(&image, from);
        let bounds = |level: u32| {
            let [x, y] = size.map(|side| (side >> level).max(1) as i32);
            [vk::Offset3D::default(), vk::Offset3D { x, y, z: 1 }]
        };
        for level in 1..levels(size) {
            let halve = vk::ImageBlit {
                src_subresource: color_level(level - 1),
                src_offsets: bounds(level - 1),
                dst_subresource: color_level(level),
                dst_offsets: bounds(level),
            };
            let (raw, filter) = (image.raw(), vk::Filter::LINEAR);
            let part = whole(format).base_mip_level(level).level_count(1);
            self.transition(raw, part, [from, to]);
            // SAFETY: The buffer is recording, and any device can filter four bytes to a texel.
            unsafe { self.device.cmd_blit_image(self.raw, raw, from, raw, to, &[halve], filter) }
            self.transition(raw, part, [to, from]);
        }
        self.ready(&image);
        Ok(image)
    }

    /// Makes an image ready to be sampled.
    pub(crate) fn ready(&mut self, image: &Image) {
        if image.layout.get() != Layout::SHADER_READ_ONLY_OPTIMAL {
            self.arrange(image, Layout::SHADER_READ_ONLY_OPTIMAL);
        }
    }

    pub(crate) fn bind_frame(&mut self, bindings: &Bindings) -> Result<()> {
        let set = self.scratch.set(*self.layouts.sets[0])?;
        self.layouts.write_frame(set, bindings);
        self.bind_set(vk::PipelineBindPoint::COMPUTE, 0, set);
        self.bind_set(vk::PipelineBindPoint::GRAPHICS, 0, set);
        Ok(())
    }

    pub(crate) fn bind_pictures(&mut self, images: [&Image; 2], filter: Filter) -> Result<()> {
        let set = self.scratch.set(*self.layouts.sets[1])?;
        self.layouts.write_pictures(set, images, filter);
        self.bind_set(vk::PipelineBindPoint::GRAPHICS, 1, set);
        Ok(())
    }

    pub(crate) fn bind_material(
        &mut self,
        record: Span,
        maps: [(&Image, &OwnedSampler); 5],
    ) -> Result<()> {
        let set = self.scratch.set(*self.layouts.sets[2])?;
        self.layouts.write_material(set, record, maps);
        self.bind_set(vk::PipelineBindPoint::GRAPHICS, 2, set);
        Ok(())
    }

    /// Says which faces are left out, for a pipeline that leaves that to each draw.
    pub(crate) fn cull(&mut self, faces: vk::CullModeFlags) -> &mut Self {
        // SAFETY: The buffer is recording.
        unsafe { self.device.cmd_set_cull_mode(self.raw, faces) }
        self
    }

    pub(crate) fn bind(&mut self, pipeline: &Pipeline) -> &mut Self {
        // SAFETY: The buffer is recording.
        unsafe { self.device.cmd_bind_pipeline(self.raw, pipeline.point, *pipeline.raw) }
        self
    }

    pub(crate) fn arguments(&mut self, arguments: [u32; 4]) -> &mut Self {
        let (layout, bytes) = (*self.layouts.pipeline, bytemuck::bytes_of(&arguments));
        // SAFETY: The buffer is recording, and the layout has these 16 bytes.
        unsafe {
            self.device.cmd_push_constants(self.raw, layout, vk::ShaderStageFlags::ALL, 0, bytes)
        }
        self
    }

    pub(crate) fn vertices(&mut self, span: Span) -> &mut Self {
        // SAFETY: The buffer is recording, and any buffer can hold vertices.
        unsafe { self.device.cmd_bind_vertex_buffers(self.raw, 0, &[span.buffer], &[span.offset]) }
        self
    }

    pub(crate) fn indices(&mut self, span: Span) -> &mut Self {
        // SAFETY: The buffer is recording, and any buffer can hold indices.
        unsafe {
            self.device.cmd_bind_index_buffer(
                self.raw,
                span.buffer,
                span.offset,
                vk::IndexType::UINT32,
            )
        }
        self
    }

    /// Runs a shader whose groups have 64 threads at least `threads` times, and waits for it.
    pub(crate) fn dispatch(&mut self, threads: u32) {
        // SAFETY: The buffer is recording, with a compute pipeline bound.
        unsafe { self.device.cmd_dispatch(self.raw, threads.div_ceil(64), 1, 1) }
        self.barrier();
    }

    /// Runs `draw` in a render pass, with a viewport that covers it.
    pub(crate) fn render(
        &mut self,
        to: Attachment,
        draw: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        use vk::{AttachmentLoadOp as Load, AttachmentStoreOp as Store};
        let (mut color, mut depth) = (None, None);
        let (size, result) = match to {
            Attachment::Shadow(map) => {
                depth = Some(self.attach(map, Load::CLEAR));
                (map.size, Some(map))
            }
            Attachment::Scene { color: image, samples, depth: depths, clear } => {
                let mut info = self.attach(image, Load::CLEAR);
                if let Some(samples) = samples {
                    info = (self.attach(samples, Load::CLEAR).store_op(Store::DONT_CARE))
                        .resolve_mode(vk::ResolveModeFlags::AVERAGE)
                        .resolve_image_view(info.image_view)
                        .resolve_image_layout(info.image_layout);
                }
                color =
                    Some(info.clear_value(vk::ClearValue {
                        color: vk::ClearColorValue { float32: clear },
                    }));
                depth = Some(self.attach(depths, Load::CLEAR).store_op(Store::DONT_CARE));
                (image.size, Some(image))
            }
            Attachment::Canvas(image) => {
                color = Some(self.attach(image, Load::LOAD));
                (image.size, Some(image))
            }
            Attachment::Target(target) => {
                self.transition(
                    target.image,
                    whole(target.format),
                    [Layout::UNDEFINED, Layout::ATTACHMENT_OPTIMAL],
                );
                color = Some(attachment(target.view, Load::DONT_CARE));
                (target.size, None)
            }
        };
        let mut info = vk::RenderingInfo::default()
            .render_area(rectangle([0; 2], size))
            .layer_count(1)
            .color_attachments(color.as_slice());
        if let Some(depth) = &depth {
            info = info.depth_attachment(depth);
        }
        // SAFETY: The buffer is recording, and the attachments have this size and layout.
        unsafe { self.device.cmd_begin_rendering(self.raw, &info) }
        let drawn = draw(self.viewport([0; 2], size));
        // SAFETY: Rendering began above.
        unsafe { self.device.cmd_end_rendering(self.raw) }
        result.inspect(|image| self.ready(image));
        if let Attachment::Target(target) = to {
            self.transition(
                target.image,
                whole(target.format),
                [Layout::ATTACHMENT_OPTIMAL, target.layout],
            );
        }
        drawn
    }

    pub(crate) fn viewport(&mut self, corner: [u32; 2], size: [u32; 2]) -> &mut Self {
        let [[x, y], [width, height]] = [corner, size].map(|pair| pair.map(|pixels| pixels as f32));
        let viewport = vk::Viewport { x, y, width, height, min_depth: 0.0, max_depth: 1.0 };
        // SAFETY: The buffer is recording.
        unsafe { self.device.cmd_set_viewport(self.raw, 0, &[viewport]) }
        self.scissor(corner, size)
    }

    pub(crate) fn scissor(&mut self, corner: [u32; 2], size: [u32; 2]) -> &mut Self {
        // SAFETY: The buffer is recording.
        unsafe { self.device.cmd_set_scissor(self.raw, 0, &[rectangle(corner, size)]) }
        self
    }

    pub(crate) fn draw(&mut self, vertices: u32, instances: u32) {
        self.draw_calls += 1;
        // SAFETY: It is rendering, with a pipeline and its buffers bound.
        unsafe { self.device.cmd_draw(self.raw, vertices, instances, 0, 0) }
    }

    /// Draws some vertices for each record, if there are any.
    pub(crate) fn draw_each<T: Pod>(
        &mut self,
        pipeline: &Pipeline,
        vertices: u32,
        records: &[T],
    ) -> Result<()> {
        if !records.is_empty() {
            let span = self.stage(records)?;
            self.bind(pipeline).vertices(span).draw(vertices, records.len() as u32);
        }
        Ok(())
    }

    pub(crate) fn draw_indexed(&mut self, indices: u32, instances: u32) {
        self.draw_calls += 1;
        // SAFETY: It is rendering, with a pipeline and its buffers bound.
        unsafe { self.device.cmd_draw_indexed(self.raw, indices, instances, 0, 0, 0) }
    }

    /// Draws what the start of a span says.
    pub(crate) fn draw_indirect(&mut self, span: Span) {
        self.draw_calls += 1;
        // SAFETY: It is rendering, with a pipeline bound, and culling wrote the span.
        unsafe { self.device.cmd_draw_indirect(self.raw, span.buffer, span.offset, 1, 0) }
    }

    /// Makes all the indexed draws in a span.
    pub(crate) fn draw_all_indirect(&mut self, Span { buffer, offset, size }: Span) {
        const STRIDE: u32 = size_of::<vk::DrawIndexedIndirectCommand>() as u32;
        let (all, most) = (size as u32 / STRIDE, self.gpu().limits.max_draw_indirect_count);
        for first in (0..all).step_by(most as usize) {
            let (offset, count) = (offset + u64::from(first * STRIDE), most.min(all - first));
            self.draw_calls += 1;
            // SAFETY: It is rendering, with a pipeline and its buffers bound, and culling wrote
            // the span.
            unsafe {
                self.device.cmd_draw_indexed_indirect(self.raw, buffer, offset, count, STRIDE)
            }
        }
    }

    fn bind_set(&mut self, point: vk::PipelineBindPoint, number: u32, set: vk::DescriptorSet) {
        let layout = *self.layouts.pipeline;
        // SAFETY: The buffer is recording, and the set has the layout of its number.
        unsafe {
            self.device.cmd_bind_descriptor_sets(self.raw, point, layout, number, &[set], &[])
        }
    }

    fn attach(
        &mut self,
        image: &Image,
        load: vk::AttachmentLoadOp,
    ) -> vk::RenderingAttachmentInfo<'static> {
        if load != vk::AttachmentLoadOp::LOAD {
            image.layout.set(Layout::UNDEFINED);
        }
        self.arrange(image, Layout::ATTACHMENT_OPTIMAL);
        attachment(image.view(), load)
    }

    fn arrange(&mut self, image: &Image, layout: Layout) {
        self.transition(image.raw(), whole(image.format), [image.layout.replace(layout), layout]);
    }

    fn transition(
        &mut self,
        image: vk::Image,
        part: vk::ImageSubresourceRange,
        [from, to]: [Layout; 2],
    ) {
        let barrier = [vk::ImageMemoryBarrier2::default()
            .src_stage_mask(Stage::ALL_COMMANDS)
            .src_access_mask(Access::MEMORY_WRITE)
            .dst_stage_mask(Stage::ALL_COMMANDS)
            .dst_access_mask(ANY_ACCESS)
            .old_layout(from)
            .new_layout(to)
            .image(image)
            .subresource_range(part)];
        let info = vk::DependencyInfo::default().image_memory_barriers(&barrier);
        // SAFETY: The buffer is recording outside a render pass, and the image has layout `from`.
        unsafe { self.device.cmd_pipeline_barrier2(self.raw, &info) }
    }
}

/// # Safety
/// `raw` is recording outside a render pass.
unsafe fn barrier(device: &ash::Device, raw: vk::CommandBuffer, stage: Stage, access: Access) {
    let barrier = [vk::MemoryBarrier2::default()
        .src_stage_mask(Stage::ALL_COMMANDS)
        .src_access_mask(Access::MEMORY_WRITE)
        .dst_stage_mask(stage)
        .dst_access_mask(access)];
    // SAFETY: The caller promises the same.
    unsafe {
        device.cmd_pipeline_barrier2(raw, &vk::DependencyInfo::default().memory_barriers(&barrier))
    }
}

fn attachment(
    view: vk::ImageView,
    load: vk::AttachmentLoadOp,
) -> vk::RenderingAttachmentInfo<'static> {
    vk::RenderingAttachmentInfo::default()
        .image_view(view)
        .image_layout(Layout::ATTACHMENT_OPTIMAL)
        .load_op(load)
}

fn rectangle([x, y]: [u32; 2], [width, height]: [u32; 2]) -> vk::Rect2D {
    vk::Rect2D {
        offset: vk::Offset2D { x: x as i32, y: y as i32 },
        extent: vk::Extent2D { width, height },
    }
}

fn color_level(level: u32) -> vk::ImageSubresourceLayers {
    let part = vk::ImageSubresourceLayers::default().aspect_mask(vk::ImageAspectFlags::COLOR);
    part.mip_level(level).layer_count(1)
}

fn region(span: Span, [x, y]: [u32; 2], [width, height]: [u32; 2]) -> vk::BufferImageCopy {
    vk::BufferImageCopy::default()
        .buffer_offset(span.offset)
        .image_subresource(color_level(0))
        .image_offset(vk::Offset3D { x: x as i32, y: y as i32, z: 0 })
        .image_extent(vk::Extent3D { width, height, depth: 1 })
}
