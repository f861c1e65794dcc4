# The vendor has a header for each high-level call, and others for its host functions and its tiling
# struct. Programs include them by name, under adv_api/ or lib/.

# library_headers(FOLDER TARGET NAME...)
function(library_headers folder target)
  foreach(root adv_api lib)
    cmake_path(SET directory NORMALIZE ${root}/${folder}/)
    list(TRANSFORM ARGN PREPEND ${directory} OUTPUT_VARIABLE paths)
    forward_headers(${target} ${paths})
  endforeach()
endfunction()

# library_calls(FOLDER NAME...): the headers of calls that have host functions.
function(library_calls folder)
  foreach(name IN LISTS ARGN)
    library_headers(${folder} kernel_operator.h ${name} kernel_operator_${name}_intf)
    library_headers(${folder} tiling/tiling_api.h ${name}_tiling ${name}_tiling_intf)
    forward_headers(tiling/tiling_api.h tiling/${folder}/${name}_tiling)
  endforeach()
endfunction()

library_calls(activation geglu gelu logsoftmax reglu sigmoid silu softmax swiglu swish)
library_headers(activation kernel_operator.h kernel_operator_simple_softmax_intf
  kernel_operator_softmax_flash_intf kernel_operator_softmax_flashv2_intf
  kernel_operator_softmax_grad_intf simplesoftmax softmax_utils softmaxflash softmaxflashv2
  softmaxflashv3 softmaxgrad)
library_headers(activation tiling/tiling_api.h logsoftmax_tilingdata softmax_tilingdata)
library_calls(filter dropout)
library_calls(index arithprogression)
library_calls(math acos acosh asin asinh atan atanh axpy bitwise_and bitwise_not bitwise_or
  bitwise_xor ceil clamp cos cosh cumsum digamma erf erfc exp floor fma fmod frac hypot is_inf
  is_nan lgamma log logical_and logical_ands logical_not logical_or logical_ors logical_xor power
  rint round sign sin sincos sinh tan tanh trunc where xor)
library_headers(math kernel_operator.h atan_utils bitwise_and_utils bitwise_not_utils
  bitwise_or_utils bitwise_xor_utils clamp_utils cos_utils cumsum_utils erf_utils fma_utils
  fmod_utils is_finite is_inf_utils is_nan_utils logical_and_utils logical_ands_utils
  logical_not_utils logical_or_utils logical_ors_utils logical_xor_utils philox philox_utils
  rint_utils sin_utils sincos_utils tanh_utils)
library_calls(normalization batchnorm deepnorm groupnorm layernorm normalize rmsnorm
  welfordfinalize)
library_headers(normalization kernel_operator.h kernel_operator_layernormgrad_intf
  kernel_operator_layernormgradbeta_intf layernorm_utils layernormgrad layernormgrad_utils
  layernormgradbeta normalize_utils welfordfinalize_utils)
library_headers(normalization tiling/tiling_api.h batchnorm_tilingdata deepnorm_tilingdata
  groupnorm_tilingdata layernorm_grad_beta_tiling layernorm_grad_beta_tiling_intf
  layernorm_grad_beta_tilingdata layernorm_grad_tiling layernorm_grad_tiling_intf
  layernorm_grad_tilingdata layernorm_tilingdata rmsnorm_tilingdata)
library_calls(pad broadcast pad)
library_headers(pad kernel_operator.h broadcast_utils)
library_headers(pad tiling/tiling_api.h pad_tilingdata)
library_calls(quantization antiquantize ascend_antiquant ascend_dequant ascend_quant dequantize
  quantize)
library_headers(quantization kernel_operator.h ascend_antiquant_utils ascend_dequant_utils
  ascend_quant_utils quantize_utils)
library_calls(reduce mean reduce reduce_xor_sum sum)
library_headers(reduce kernel_operator.h mean_utils reduce_common sum_utils)
library_calls(select selectwithbytesmask)
library_calls(sort topk)
library_headers(sort kernel_operator.h sort sort_utils sort_utils_constants topk_utils
  topk_utils_constants)
library_headers(sort tiling/tiling_api.h sort_tiling_intf topk_tilingdata)
library_calls(transpose confusion_transpose transdata)
library_headers(transpose kernel_operator.h transdata_common)
library_headers(transpose tiling/tiling_api.h confusion_transpose_tilingdata)
library_headers(utils kernel_operator.h init_global_memory types)
library_headers(. kernel_operator.h kernel_api)
library_headers(. tiling/tiling_api.h tiling_api)

library_headers(. foothill/ascendc/library/matmul.h matmul_intf)
library_headers(matmul foothill/ascendc/library/matmul.h
  constant_tiling matmul matmul_client matmul_config matmul_intf tiling)
# Older releases kept these elsewhere.
forward_headers(foothill/ascendc/library/matmul.h lib/matrix/matmul/matmul lib/matrix/matmul/tiling)
forward_headers(kernel_operator.h lib/sigmoid/kernel_operator_sigmoid_intf)
forward_headers(tiling/tiling_api.h tiling/broadcast/broadcast_tiling)
set(matmul_host bmm_tiling matmul_tiling matmul_tiling_base matmul_tilingdata)
library_headers(matmul tiling/tiling_api.h ${matmul_host})
list(TRANSFORM matmul_host PREPEND tiling/matmul/)
forward_headers(tiling/tiling_api.h ${matmul_host})
